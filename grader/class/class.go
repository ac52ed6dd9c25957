// Package class grades many students' work, and writes what a teacher needs.
//
// Each student's results are stored as one record as soon as they are complete.
// Every output is then made from the records, one at a time, so a resumed run,
// a regrade and a merge of shards all end as a single run would.
package class

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/handin"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/parallel"
	"example.com/etude/grader/text"
)

// A Run is one grading of a class or a shard.
type Run struct {
	Format int `json:"format"`
	Terms
	Shard Shard `json:"shard"`
	// Submissions stands for the solutions of every shard, so that a merge notices
	// a shard that is left from an earlier download. A whole class has none.
	Submissions string `json:"submissions,omitempty"`
	Rows        []Row  `json:"rows"`
}

// Terms are what all shards of a class share. They are the same on every machine.
type Terms struct {
	Course     string        `json:"course"`
	Assignment string        `json:"assignment,omitempty"`
	Title      string        `json:"title,omitempty"` // the assignment's
	Practice   bool          `json:"practice,omitempty"`
	Language   string        `json:"language,omitempty"` // the only one accepted
	Seed       int64         `json:"seed"`
	Max        course.Points `json:"max"`
	Exercises  []Exercise    `json:"exercises"`
	LeftOut    []string      `json:"left_out,omitempty"`
	Roster     string        `json:"roster"` // stands for the students of all shards
}

// An Exercise is a column of the results.
type Exercise struct {
	ID     string        `json:"id"`
	Title  string        `json:"title"`
	Max    course.Points `json:"max"`
	Digest string        `json:"digest"`
}

// Options choose what Grade does.
type Options struct {
	Assignment course.Assignment // that the exercises are, if it has a name
	Exercises  []*course.Exercise
	LeftOut    []string // the ids of those that may not run
	Advice     bool     // explain each failure, which costs several times as much as grading it
	// Progress hears of each student who is done, and whether any code had to run.
	Progress func(done, total int, ran bool)
}

// Grade grades the folder's shard of a class and writes the results.
func Grade(ctx context.Context, g *grader.Grader, class *handin.Class, folder *Folder, options Options) (*Outcome, error) {
	run := &Run{Format: Format, Terms: NewTerms(g, class, options), Shard: folder.shard}
	var mine []int
	var students []handin.Student
	for i, h := range class.Handins {
		students = append(students, h.Student)
		if folder.shard.holds(i) {
			mine = append(mine, i)
		}
	}
	edits, err := folder.admit(run.Terms, students)
	if err != nil {
		return nil, err
	}
	if err := folder.begin(false); err != nil {
		return nil, err
	}
	if folder.shard != Whole {
		run.Submissions = fingerprint(ctx, class, options.Exercises)
	}
	job, names := &grading{Options: options, grader: g, class: class}, feedbackNames(class.Handins)
	run.Rows = make([]Row, len(mine))
	var mutex sync.Mutex
	done := 0
	err = parallel.Each(ctx, len(mine), func(ctx context.Context, i int) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		h, name := class.Handins[mine[i]], names[mine[i]]
		old, stored := folder.load(h.ID)
		r, ran, err := job.gradeStudent(ctx, h, old)
		if err != nil {
			return err
		}
		r.adjust(edits.of(r), old)
		changed, err := folder.save(r, stored, name, run)
		if err != nil {
			return err
		}
		mutex.Lock()
		defer mutex.Unlock()
		run.Rows[i], folder.stale, done = r.row(name), folder.stale || changed, done+1
		if options.Progress != nil {
			options.Progress(done, len(mine), ran)
		}
		return nil
	})
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	outcome, err := folder.publish(run)
	outcome.emptyGroups = edits.emptyGroups(run.Rows)
	outcome.Ran, outcome.Unexplained, outcome.Ignored = int(job.ran.Load()), int(job.unexplained.Load()), class.Ignored
	if err := job.unadvised.Load(); err != nil {
		outcome.Unadvised = *err
	}
	return outcome, err
}

// NewTerms returns the terms on which Grade would grade the class.
func NewTerms(g *grader.Grader, class *handin.Class, options Options) Terms {
	terms := Terms{Course: text.Line(g.Course.Title), Practice: g.Course.Pack, Language: class.Language, Seed: g.Seed, LeftOut: options.LeftOut}
	terms.Assignment, terms.Title = text.Line(options.Assignment.Name), text.Line(options.Assignment.Title)
	for _, e := range options.Exercises {
		terms.Exercises, terms.Max = append(terms.Exercises, Exercise{e.ID, text.Line(e.Title), e.Max(), e.Digest}), terms.Max+e.Max()
	}
	var ids []any
	for _, h := range class.Handins {
		ids = append(ids, h.ID)
	}
	terms.Roster = cache.Key(ids...)
	return terms
}

func fingerprint(ctx context.Context, class *handin.Class, exercises []*course.Exercise) string {
	keys := make([]any, len(class.Handins))
	_ = parallel.Each(ctx, len(keys), func(ctx context.Context, i int) error {
		if ctx.Err() == nil {
			solutions, _ := class.Read(class.Handins[i], exercises)
			for _, s := range solutions {
				keys[i] = cache.Key(keys[i], s.Language, s.Text())
			}
		}
		return nil
	})
	return cache.Key(keys...)
}

// Failed reports whether any verdict is an error.
func (run *Run) Failed() bool {
	return slices.ContainsFunc(run.Rows, func(row Row) bool { return row.Status == Error })
}
