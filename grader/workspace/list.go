package workspace

import (
	"context"
	"errors"
	"io/fs"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/parallel"
)

// An Entry is one line of the list of exercises.
type Entry struct {
	ID string
	course.Heading
	Grade
}

// Entries returns every exercise as it stands, without grading. One whose spec
// is broken has the verdict Error.
func (w *Workspace) Entries(ctx context.Context, p Progress) []Entry {
	entries := make([]Entry, len(w.Course.IDs))
	_ = parallel.Each(ctx, len(entries), func(_ context.Context, i int) error {
		entries[i] = w.entry(p, w.Course.IDs[i])
		return nil
	})
	return entries
}

func (w *Workspace) entry(p Progress, id string) Entry {
	grade := w.CurrentGrade(p, id)
	if grade.IsStored() { // the exercise is loaded already, so the spec need not be read again
		e, _ := w.Course.Exercise(id)
		return Entry{id, e.Heading, grade}
	}
	spec, err := w.Course.Spec(id)
	if err != nil {
		return Entry{ID: id, Verdict: grader.Error}
	}
	return Entry{id, spec.Heading, grade}
}

// Regrade grades the entries that have no verdict, and notes the results.
func (w *Workspace) Regrade(ctx context.Context, entries []Entry, options grader.Options) error {
	var submissions []grader.Submission
	var indexes []int
	for i, entry := range entries {
		if entry.Verdict != "" {
			continue
		}
		entries[i].Verdict = grader.Error
		if e, err := w.Course.Exercise(entry.ID); err == nil {
			submissions, indexes = append(submissions, w.Read(e)), append(indexes, i)
		}
	}
	if len(submissions) == 0 {
		return nil
	}
	g, err := grader.New(w.Course, options)
	if err != nil {
		return err
	}
	defer g.Close()
	report, err := g.Grade(ctx, submissions...)
	if err != nil {
		return err
	}
	for i, result := range report.Exercises {
		entries[indexes[i]].Grade = GradeOf(result)
	}
	return w.Record(submissions, report)
}

// CurrentGrade returns how an exercise stands now, without grading. It loads the
// exercise only if the solution has a grade.
func (w *Workspace) CurrentGrade(p Progress, id string) Grade {
	paths := w.SolutionPaths(id)
	texts, err := w.ReadTexts(id, paths)
	path, solution := paths[0], grader.JoinTexts(texts)
	grade, now := p.Grades[path], Fingerprint(solution)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Grade{Verdict: grader.Missing}
	case err == nil && (now == w.given[path] || w.hasOnlyStubs(id, paths, now) || w.InPlace && now != grade.Solution && course.HasMarker(solution)):
		return Grade{Verdict: grader.Todo}
	case err == nil && now == grade.Solution:
		if e, err := w.Course.Exercise(id); err == nil && exerciseVersion(e) == grade.Exercise {
			return grade
		}
	}
	return Grade{}
}

// hasOnlyStubs reports whether the fingerprint is that of the stubs, where those are several or a notebook.
func (w *Workspace) hasOnlyStubs(id string, paths []string, solution string) bool {
	if w.InPlace || !w.hasMoreFiles[id] && !course.IsNotebook(paths[0]) {
		return false
	}
	e, err := w.Course.Exercise(id)
	return err == nil && solution == Fingerprint(grader.FromFile(e, e.Stubs.Prefer(w.LanguageOf(&e.Spec))).Text())
}
