package class

import (
	"context"
	"slices"
	"strings"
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

	ran, unexplained atomic.Int64
	unadvised        atomic.Pointer[error]
}

// gradeStudent grades what has changed since the old record.
func (j *grading) gradeStudent(ctx context.Context, h handin.Handin, old record) (r record, ran bool, err error) {
	solutions, refusals := j.class.Read(h, j.Exercises)
	r = record{Format: Format, Student: h.Student, Refusals: refusals, Works: make([]work, len(solutions))}
	var fresh []grader.Submission
	var indexes []int
	for i, s := range solutions {
		w := &r.Works[i]
		*w = work{Revision: revision, Source: text.Safe(s.Entry().Text), Cells: s.Entry().Cells, Note: s.Note, Doubtful: s.Doubtful}
		for _, file := range s.Files[1:] {
			w.Others = append(w.Others, source{text.Line(file.Path), text.Safe(file.Text), file.Cells})
		}
		if !slices.Equal(w.texts(), s.Texts()) {
			for _, exact := range s.Texts() {
				w.Exact = append(w.Exact, []byte(exact))
			}
		}
		w.Rivals, w.Shape = rivalsOf(s), shapeOf(s.Submission)
		// Without a key the toolchain is lacking, which grading will report.
		if key, err := j.grader.Key(ctx, s.Exercise, s.Language); err == nil && s.Err == nil {
			w.Key = cache.Key(key, s.Fingerprint())
		}
		if stored, _ := old.work(s.Exercise.ID); w.Key != "" && stored.Key == w.Key && !j.grader.Options.Again {
			named := s.EmptyResult("", "")
			w.Result, w.Advised = stored.Result, stored.Advised
			w.Result.File, w.Result.Title = named.File, named.Title
		} else {
			fresh, indexes = append(fresh, s.Submission), append(indexes, i)
		}
	}
	// In one call, so that the solutions can be built together.
	report, err := j.grader.Grade(ctx, fresh...)
	if err != nil {
		return r, false, err
	}
	for n, result := range report.Exercises {
		w := &r.Works[indexes[n]]
		if w.Result = result; result.Verdict == grader.Error {
			w.Key = ""
		}
		if fresh[n].Err == nil && !fresh[n].IsStub() && !result.Reused {
			ran = true
			j.ran.Add(1)
		}
	}
	for i, s := range solutions {
		w := &r.Works[i]
		if s.Misspelling != "" && w.Result.Verdict == grader.Build {
			w.Note, w.Doubtful = strings.TrimPrefix(w.Note+"; "+s.Misspelling, "; "), true
		}
		ran = j.advise(ctx, s.Submission, w) || ran
	}
	r.inherit(old)
	return r, ran, ctx.Err()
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
