package class

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/handin"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/text"
)

// A grading is what the students of one run share.
type grading struct {
	Options
	grader *grader.Grader
	class  *handin.Class
	folder *Folder

	ran, unexplained atomic.Int64
	unadvised        atomic.Pointer[error]
	holders          sync.Map // a student whose record has the result, by its key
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
		*w = work{Revision: revision, Source: text.Safe(s.Entry().Text), Note: s.Note, Doubtful: s.Doubtful}
		if refusal, ok := errors.AsType[grader.Ungradable](s.Err); ok {
			w.Result = s.EmptyResult(refusal.Verdict, refusal.Reason)
			continue
		}
		// Without a key the toolchain is lacking, which grading will report.
		if key, err := j.grader.Key(ctx, s.Exercise, s.Language); err == nil {
			w.Key = cache.Key(key, s.Entry().Text)
		}
		if known, ok := j.known(w.Key, s.Exercise.ID, old, others); ok {
			named := s.EmptyResult("", "")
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
