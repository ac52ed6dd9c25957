package workspace

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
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
	Grades  map[string]Grade `json:"grades"`            // by the path of the first stub
}

// A Grade is how a solution stands.
type Grade struct {
	Verdict  grader.Verdict `json:"verdict"` // empty if it has to be graded
	Score    course.Points  `json:"score"`
	Max      course.Points  `json:"max"`      // 0 if it is not known
	Solution string         `json:"solution"` // the fingerprint of the text that was graded
	Exercise string         `json:"exercise"` // and the version of the exercise
}

// IsStored reports whether the grade comes from the progress.
func (g Grade) IsStored() bool { return g.Exercise != "" }

// GradeOf returns the verdict and the points of a result.
func GradeOf(r grader.Result) Grade { return Grade{Verdict: r.Verdict, Score: r.Score, Max: r.Max} }

// ProgressOf returns what is to be remembered of a result. Of an error that is
// nothing, so the grade before it stays.
func ProgressOf(s grader.Submission, r grader.Result) Progress {
	if r.Verdict == grader.Error || s.Err != nil {
		return Progress{}
	}
	grade := GradeOf(r)
	grade.Solution, grade.Exercise = Fingerprint(s.Text()), exerciseVersion(s.Exercise)
	return Progress{Grades: map[string]Grade{s.Exercise.Stubs.Prefer(s.Language).Path: grade}}
}

func exerciseVersion(e *course.Exercise) string { return cache.Key(e.Digest, e.Course.Seed)[:16] }

// Merge takes in the grades and the current exercise of newer progress.
func (p *Progress) Merge(newer Progress) {
	p.Current = cmp.Or(newer.Current, p.Current)
	maps.Copy(p.Grades, newer.Grades)
}

// Progress reads the progress. See UpdateProgress for the error.
func (w *Workspace) Progress() (Progress, error) { return w.UpdateProgress(func(*Progress) {}) }

// UpdateProgress changes the progress on disk, keeping what other etudes have written
// meanwhile. The error is only a warning: the progress that is returned is
// always fit to use. A damaged file is set aside, and grading rebuilds it.
func (w *Workspace) UpdateProgress(change func(*Progress)) (Progress, error) {
	if !w.InPlace && !Is(w.Dir) { // a folder that was deleted or moved must not come back
		p := noProgress()
		change(&p)
		return p, fmt.Errorf("progress is not saved: %s is missing", w.Shown(SettingsPath))
	}
	defer w.lock()()
	path := filepath.Join(w.stateDir, progressFile)
	p, err := readProgress(path)
	var warning error
	if errors.Is(err, errDamaged) {
		kept := fmt.Sprint(path, ".damaged-", time.Now().Format("2006-01-02-150405.000"))
		warning = fmt.Errorf("%w, and is kept as %s; your solutions are graded again to rebuild it", err, Shown(kept))
		err = os.Rename(path, kept)
	}
	before, _ := json.MarshalIndent(p, "", " ") // it holds only plain data
	change(&p)
	after, _ := json.MarshalIndent(p, "", " ")
	if err == nil && !bytes.Equal(before, after) {
		err = disk.Replace(path, append(after, '\n'))
	}
	if err != nil {
		return p, fmt.Errorf("progress is not saved: %w", err)
	}
	return p, warning
}

var errDamaged = errors.New("the progress file was damaged")

func noProgress() Progress {
	return Progress{Format: Format, Hints: map[string]int{}, Grades: map[string]Grade{}}
}

func readProgress(path string) (p Progress, err error) {
	written, err := text.Read(os.DirFS(filepath.Dir(path)), progressFile, course.MaxData)
	if errors.Is(err, fs.ErrNotExist) {
		return noProgress(), nil
	} else if err != nil {
		return noProgress(), err
	}
	switch err = json.Unmarshal([]byte(written), &p); {
	case p.Format > Format:
		return noProgress(), fmt.Errorf("%s has format %d, and this etude reads %d; install a newer etude", Shown(path), p.Format, Format)
	case err != nil || p.Format != Format || p.Hints == nil || p.Grades == nil:
		return noProgress(), errDamaged
	}
	return p, nil
}

// Record remembers the results of a report that was made from the submissions.
func (w *Workspace) Record(submissions []grader.Submission, report grader.Report) error {
	_, err := w.UpdateProgress(func(p *Progress) {
		for _, s := range submissions {
			for _, result := range report.Exercises {
				if result.ID == s.Exercise.ID {
					p.Merge(ProgressOf(s, result))
				}
			}
		}
	})
	return err
}

// NextHint takes one more hint, if there is one, and returns all that are taken.
func (w *Workspace) NextHint(e *course.Exercise) ([]string, error) {
	p, err := w.UpdateProgress(func(p *Progress) { p.Hints[e.ID] = min(len(p.HintsTaken(e))+1, len(e.Hints)) })
	return p.HintsTaken(e), err
}

// HintsTaken returns the hints that the student has asked for.
func (p Progress) HintsTaken(e *course.Exercise) []string {
	return e.Hints[:max(0, min(p.Hints[e.ID], len(e.Hints)))]
}
