package workspace

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/text"
)

const progressFile = "progress.json"

// Progress is what etude remembers of a student. A grade in it holds only while
// the solution and the exercise are the ones that were graded.
type Progress struct {
	Format  int              `json:"format"`
	Current string           `json:"current,omitempty"` // the exercise that was last in view
	Hints   map[string]int   `json:"hints"`             // how many were taken, by exercise
	Grades  map[string]Grade `json:"grades"`            // by the solution's path

	// Notice tells that the file was damaged, and where it is kept.
	Notice string `json:"-"`
}

// A Grade is how a solution stands.
type Grade struct {
	Verdict  grader.Verdict `json:"verdict"` // empty if it has to be graded
	Score    int            `json:"score"`
	Max      int            `json:"max"` // 0 if it is not known
	Solution string         `json:"solution"`
	Exercise string         `json:"exercise"`
}

// Add notes a result. An error is not noted, and leaves the grade before it alone.
func (p *Progress) Add(s grader.Submission, r grader.Result) {
	if r.Verdict == grader.Error || s.Err != nil {
		return
	}
	p.Grades[s.Path] = Grade{r.Verdict, r.Score, r.Max, fingerprint(s.Text), edition(s.Exercise)}
}

func edition(e *course.Exercise) string { return cache.Key(e.Digest, e.Course.Seed)[:16] }

// Progress reads the progress. A damaged file is set aside, and the grades in
// it come back by grading.
func (w *Workspace) Progress() (Progress, error) { return w.Remember(func(*Progress) {}) }

// Remember changes the progress on disk, keeping what other etudes have written
// meanwhile, and returns it. If it cannot be written, it is still returned.
func (w *Workspace) Remember(change func(*Progress)) (Progress, error) {
	if !w.InPlace && !Is(w.Dir) { // a folder that was deleted or moved must not come back
		p := noProgress()
		change(&p)
		return p, fmt.Errorf("progress is not saved: %w", w.gone())
	}
	defer w.lock()()
	path := filepath.Join(w.stateDir, progressFile)
	p, err := readProgress(path)
	before, _ := json.MarshalIndent(p, "", " ") // it holds only plain data
	change(&p)
	after, _ := json.MarshalIndent(p, "", " ")
	if err == nil && !bytes.Equal(before, after) {
		err = disk.Replace(path, append(after, '\n'))
	}
	if err != nil {
		err = fmt.Errorf("progress is not saved: %w", err)
	}
	return p, err
}

func noProgress() Progress {
	return Progress{Format: Format, Hints: map[string]int{}, Grades: map[string]Grade{}}
}

func readProgress(path string) (Progress, error) {
	blank := noProgress()
	written, err := text.Read(os.DirFS(filepath.Dir(path)), progressFile, course.MaxData)
	if errors.Is(err, fs.ErrNotExist) {
		return blank, nil
	} else if err != nil {
		return blank, err
	}
	var p Progress
	err = json.Unmarshal([]byte(written), &p)
	switch {
	case p.Format > Format:
		return blank, fmt.Errorf("%s has format %d, and this etude reads %d; install a newer etude", Shown(path), p.Format, Format)
	case err == nil && p.Format == Format && p.Hints != nil && p.Grades != nil:
		return p, nil
	}
	kept := fmt.Sprint(path, ".damaged-", time.Now().Format("2006-01-02-150405.000"))
	blank.Notice = fmt.Sprintf("The progress file was damaged, and is kept as %s. Your solutions are graded again to rebuild it.", Shown(kept))
	return blank, os.Rename(path, kept)
}

// Standing returns how an exercise stands now, without grading. It loads the
// exercise only if the solution has a grade.
func (w *Workspace) Standing(p Progress, id string) Grade {
	path := w.SolutionPath(id)
	solution, err := text.Read(os.DirFS(w.Dir), path, course.MaxSource)
	grade, now := p.Grades[path], fingerprint(solution)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Grade{Verdict: grader.Missing}
	case err == nil && (now == w.given[path] || w.InPlace && now != grade.Solution && course.HasMarker(solution)):
		return Grade{Verdict: grader.Todo}
	case err == nil && now == grade.Solution:
		if e, err := w.Course.Exercise(id); err == nil && edition(e) == grade.Exercise {
			return grade
		}
	}
	return Grade{}
}

// Record notes the results of a report that was made from the submissions.
func (w *Workspace) Record(submissions []grader.Submission, report grader.Report) (Progress, error) {
	results := map[string]grader.Result{}
	for _, result := range report.Exercises {
		results[result.ID] = result
	}
	return w.Remember(func(p *Progress) {
		for _, s := range submissions {
			if result, ok := results[s.Exercise.ID]; ok {
				p.Add(s, result)
			}
		}
	})
}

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
	_ = grader.Each(ctx, len(entries), func(_ context.Context, i int) error {
		entries[i] = w.entry(p, w.Course.IDs[i])
		return nil
	})
	return entries
}

func (w *Workspace) entry(p Progress, id string) Entry {
	grade := w.Standing(p, id)
	if grade.Exercise != "" { // it is loaded already, so the spec need not be read again
		e, _ := w.Course.Exercise(id)
		return Entry{id, e.Heading, grade}
	}
	spec, err := w.Course.Spec(id)
	if err != nil {
		return Entry{ID: id, Grade: Grade{Verdict: grader.Error}}
	}
	return Entry{id, spec.Heading, grade}
}

// Regrade grades the entries that have no verdict, and notes the results.
func (w *Workspace) Regrade(ctx context.Context, entries []Entry, options grader.Options) (Progress, error) {
	var submissions []grader.Submission
	var places []int
	for i, entry := range entries {
		if entry.Verdict != "" {
			continue
		}
		entries[i].Verdict = grader.Error
		if e, err := w.Course.Exercise(entry.ID); err == nil {
			submissions, places = append(submissions, w.Read(e)), append(places, i)
		}
	}
	if len(submissions) == 0 {
		return Progress{}, nil
	}
	g, err := grader.New(w.Course, options)
	if err != nil {
		return Progress{}, err
	}
	defer g.Close()
	report, err := g.Grade(ctx, submissions...)
	if err != nil {
		return Progress{}, err
	}
	for i, result := range report.Exercises {
		entries[places[i]].Grade = Grade{Verdict: result.Verdict, Score: result.Score, Max: result.Max}
	}
	return w.Record(submissions, report)
}

// NextHint takes one more hint, if there is one, and returns all that are taken.
func (w *Workspace) NextHint(e *course.Exercise) ([]string, Progress, error) {
	p, err := w.Remember(func(p *Progress) { p.Hints[e.ID] = min(len(p.HintsTaken(e))+1, len(e.Hints)) })
	return p.HintsTaken(e), p, err
}

// HintsTaken returns the hints that the student has asked for.
func (p Progress) HintsTaken(e *course.Exercise) []string {
	return e.Hints[:max(0, min(p.Hints[e.ID], len(e.Hints)))]
}
