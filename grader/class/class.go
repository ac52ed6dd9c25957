// Package class grades many students' work, and writes what a teacher needs.
//
// Each student's results are stored as one record as soon as they are complete.
// Every output is then made from the records, one at a time, so a resumed run,
// a regrade and a merge of shards all end as a single run would.
package class

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/cache"
	"example.com/etude/grader/class/handin"
	"example.com/etude/grader/course"
	"example.com/etude/grader/text"
)

// A Run is one grading of a class or a shard.
type Run struct {
	Format int `json:"format"`
	Terms
	Shard Shard `json:"shard"`
	Rows  []Row `json:"rows"`
}

// Terms are what all shards of a class share. They are the same on every machine.
type Terms struct {
	Course    string     `json:"course"`
	Practice  bool       `json:"practice,omitempty"`
	Seed      int64      `json:"seed"`
	Max       int        `json:"max"`
	Exercises []Exercise `json:"exercises"`
	LeftOut   []string   `json:"left_out,omitempty"`
	Roster    string     `json:"roster"` // stands for the students of all shards
}

// An Exercise is a column of the results.
type Exercise struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Max    int    `json:"max"`
	Digest string `json:"digest"`
}

// Options choose what Grade does.
type Options struct {
	Exercises []*course.Exercise
	Advice    bool // explain each failure, which costs several times as much as grading it
	Again     bool // use no stored result
	// Progress hears of each student who is done, and whether any code had to run.
	Progress func(done, total int, ran bool)
}

type grading struct {
	Options
	grader *grader.Grader
	class  *handin.Class
	folder *Folder

	ran, unexplained atomic.Int64
	unadvised        atomic.Pointer[error]
	holders          sync.Map // a student whose record has the result, by its key
}

// Grade grades the folder's shard of a class and writes the results.
func Grade(ctx context.Context, g *grader.Grader, class *handin.Class, folder *Folder, options Options) (*Outcome, error) {
	run := &Run{Format: Format, Terms: newTerms(g, class, options.Exercises), Shard: folder.shard}
	options.Exercises = slices.DeleteFunc(slices.Clone(options.Exercises), func(e *course.Exercise) bool { return !g.Allows(e) })
	if len(options.Exercises) == 0 {
		return nil, errors.New(`there is nothing to grade; exercises of the kind "tests" need --allow-tests`)
	}
	var mine []int
	for i := range class.Handins {
		if folder.shard.holds(i) {
			mine = append(mine, i)
		}
	}
	if err := folder.begin(); err != nil {
		return nil, err
	}
	job, names := &grading{Options: options, grader: g, class: class, folder: folder}, feedbackNames(class.Handins)
	run.Rows = make([]Row, len(mine))
	var mutex sync.Mutex
	done := 0
	err := grader.Each(ctx, len(mine), func(ctx context.Context, i int) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		h, name := class.Handins[mine[i]], names[mine[i]]
		old, stored := folder.earlier(h.ID)
		r, ran, err := job.student(ctx, h, old)
		if err != nil {
			return err
		}
		changed, err := folder.keep(r, stored, name, run)
		if err != nil {
			return err
		}
		job.offer(r)
		mutex.Lock()
		defer mutex.Unlock()
		run.Rows[i], folder.stale, done = r.row(name), folder.stale || changed, done+1
		if options.Progress != nil {
			options.Progress(done, len(mine), ran)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	outcome, err := folder.publish(run)
	outcome.Ran, outcome.Unexplained, outcome.Ignored = int(job.ran.Load()), int(job.unexplained.Load()), class.Ignored
	if err := job.unadvised.Load(); err != nil {
		outcome.Unadvised = *err
	}
	return outcome, err
}

// Worth returns the points of the exercises that the grader runs.
func Worth(g *grader.Grader, exercises []*course.Exercise) (points int) {
	for _, e := range exercises {
		if g.Allows(e) {
			points += e.Max()
		}
	}
	return points
}

func newTerms(g *grader.Grader, class *handin.Class, exercises []*course.Exercise) Terms {
	terms := Terms{Course: text.Line(g.Course.Title), Practice: g.Course.Pack, Seed: g.Seed, Max: Worth(g, exercises)}
	for _, e := range exercises {
		if !g.Allows(e) {
			terms.LeftOut = append(terms.LeftOut, e.ID)
			continue
		}
		terms.Exercises = append(terms.Exercises, Exercise{e.ID, text.Line(e.Title), e.Max(), e.Digest})
	}
	var ids []any
	for _, h := range class.Handins {
		ids = append(ids, h.ID)
	}
	terms.Roster = cache.Key(ids...)
	return terms
}

// student grades what no stored result answers for.
func (j *grading) student(ctx context.Context, h handin.Handin, old record) (r record, ran bool, err error) {
	solutions, refusals := j.class.Read(h, j.Exercises)
	r = record{Format: Format, Student: h.Student, Refusals: refusals, Works: make([]work, len(solutions))}
	var fresh []grader.Submission
	var places []int
	others := map[string]record{}
	for i, s := range solutions {
		w := &r.Works[i]
		*w = work{Source: text.Safe(s.Text), Note: s.Note, Doubtful: s.Doubtful}
		if s.Verdict != "" {
			w.Result = s.Unrun(s.Verdict, s.Note)
			continue
		}
		// Without a key the toolchain is lacking, which grading will report.
		if key, err := j.grader.Key(ctx, s.Exercise, s.Language); err == nil {
			w.Key = cache.Key(key, s.Text)
		}
		if known, ok := j.known(w.Key, s.Exercise.ID, old, others); ok {
			named := s.Unrun("", "")
			w.Result, w.Advised = known.Result, known.Advised
			w.Result.File, w.Result.Title = named.File, named.Title
		} else {
			fresh, places = append(fresh, s.Submission), append(places, i)
		}
	}
	// In one call, so that Go files are linked once.
	report, err := j.grader.Grade(ctx, fresh...)
	if err != nil {
		return r, false, err
	}
	for n, result := range report.Exercises {
		w := &r.Works[places[n]]
		if w.Result = result; result.Verdict == grader.Error {
			w.Key = ""
		}
		if !fresh[n].IsStub() {
			ran = true
			j.ran.Add(1)
		}
	}
	for i, s := range solutions {
		ran = j.advise(ctx, s.Submission, &r.Works[i]) || ran
	}
	r.inherit(old)
	return r, ran, ctx.Err()
}

// known looks for a result in the student's own record, and then in that of
// somebody who handed in the same text.
func (j *grading) known(key, id string, old record, others map[string]record) (work, bool) {
	if key == "" {
		return work{}, false
	}
	if w, _ := old.work(id); w.Key == key && !j.Again {
		return w, true
	}
	holder, ok := j.holders.Load(key)
	if !ok {
		return work{}, false
	}
	student := holder.(string)
	if _, ok := others[student]; !ok {
		others[student], _ = j.folder.earlier(student)
	}
	w, _ := others[student].work(id)
	return w, w.Key == key
}

func (j *grading) offer(r record) {
	for _, w := range r.Works {
		if w.Key != "" {
			j.holders.LoadOrStore(w.Key, r.ID)
		}
	}
}

// advise adds advice to a failure that has none, or none from the course's
// present attempts. A failure to advise leaves the grade alone.
func (j *grading) advise(ctx context.Context, s grader.Submission, w *work) (ran bool) {
	if w.Result.FirstFailure() == nil || w.Result.Verdict == grader.Todo {
		return false
	}
	if !j.Advice {
		if w.Advised == "" {
			j.unexplained.Add(1)
		}
		return false
	}
	attempts, err := s.Exercise.Attempts()
	stamp := cache.Key(attempts)
	if w.Advised == stamp && err == nil {
		return false
	}
	found, err := advice.Explain(ctx, j.grader, s, w.Result)
	if err != nil {
		j.unadvised.CompareAndSwap(nil, &err)
		return true
	}
	w.Result.Advice, w.Advised = found, stamp
	return true
}
