package grader

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

// A Submission is somebody's solution to one exercise.
type Submission struct {
	Exercise *course.Exercise
	Language string
	// Files has the entry first, also where that could not be read. Their paths are as the report is to give them.
	Files []course.File
	// Err is why there is no text. fs.ErrNotExist makes the verdict Missing,
	// and any other Build.
	Err error
	// Remark tells of the choice of this file, where another could have been meant.
	Remark string

	// own marks one of the course's own files. A stub that is graded in place
	// always equals itself, which says nothing of whether it was worked on.
	own bool
	nor string // the other names that a missing file was looked for under
}

// NewSubmission makes a submission of one file.
func NewSubmission(exercise *course.Exercise, language, path, text string) Submission {
	return Submission{Exercise: exercise, Language: language, Files: []course.File{{Path: path, Language: language, Text: text}}}
}

// Entry returns the file at which the solution starts.
func (s Submission) Entry() course.File { return s.Files[0] }

// WithEntry returns the submission with another path and text for that file.
func (s Submission) WithEntry(path, text string) Submission {
	s.Files = append([]course.File{{Path: path, Language: s.Language, Text: text}}, s.Files[1:]...)
	return s
}

// Lang describes the submission's language.
func (s Submission) Lang() *lang.Language { return s.Exercise.Course.Lang(s.Language) }

// sourceFiles returns the files as they are built: the entry has the stub's name, whatever it was handed in as.
func (s Submission) sourceFiles() (files []lang.File) {
	for _, file := range s.Files {
		files = append(files, lang.File{Name: file.Name(), Text: file.Text})
	}
	files[0].Name = s.Lang().FileName(s.Exercise.ID)
	return files
}

// FromFile makes a submission of one of the course's own files.
func FromFile(exercise *course.Exercise, file course.File) Submission {
	return Submission{Exercise: exercise, Language: file.Language, Files: []course.File{file}, own: true}
}

// Read reads a solution from its usual place in a workspace.
func Read(dir string, exercise *course.Exercise, language string) Submission {
	s := NewSubmission(exercise, language, exercise.Course.SolutionPath(exercise.ID, language), "")
	s.Files[0].Text, s.Err = text.Read(os.DirFS(dir), s.Entry().Path, course.MaxSource)
	here, _ := os.Stat(dir)
	home, _ := os.Stat(exercise.Course.Dir)
	s.own = os.SameFile(here, home)
	return s
}

// Find reads somebody else's solution from its usual place, in the first
// language that they have worked in. It follows no link, since one could lead
// to the reference.
func Find(dir string, exercise *course.Exercise, languages []string) Submission {
	var best Submission
	var worked []string
	bestRank := -1
	for _, language := range languages {
		s := Read(dir, exercise, language)
		for part := s.Entry().Path; part != "."; part = path.Dir(part) {
			if info, err := fs.Lstat(os.DirFS(dir), part); err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
				s.Files[0].Text, s.Err = "", fmt.Errorf("%s is a link; hand in the file itself", part)
			}
		}
		verdict, _ := s.precheck()
		if verdict == "" {
			worked = append(worked, s.Entry().Path)
		}
		if rank := slices.Index([]Verdict{Missing, Todo, Build, ""}, verdict); rank > bestRank {
			best, bestRank = s, rank
		}
	}
	if len(worked) > 1 {
		best.Remark = fmt.Sprintf("etude graded %s, and not %s.", worked[0], strings.Join(worked[1:], " or "))
	}
	if errors.Is(best.Err, fs.ErrNotExist) {
		for _, language := range languages[1:] {
			best.nor += " or " + exercise.Course.FileName(exercise.ID, language)
		}
	}
	return best
}

// IsStub reports whether the text is the stub's, give or take white space.
func (s Submission) IsStub() bool {
	stub, _ := s.Exercise.Stubs.In(s.Language)
	squeeze := func(source string) string { return strings.Join(strings.Fields(source), " ") }
	// Indentation is meaning in Python, so there only the ends may differ.
	if s.Language == course.Python {
		squeeze = strings.TrimSpace
	}
	return s.Err == nil && squeeze(s.Entry().Text) == squeeze(stub.Text)
}

// precheck returns the verdict that needs no build, if there is one.
func (s Submission) precheck() (Verdict, string) {
	switch {
	case errors.Is(s.Err, fs.ErrNotExist):
		return Missing, "there is no " + s.Entry().Path + s.nor
	case s.Err != nil:
		return Build, s.Err.Error()
	case !s.own && s.IsStub():
		return Todo, "not started yet"
	}
	return "", ""
}

// EmptyResult returns the result of a submission of which no case was run.
func (s Submission) EmptyResult(verdict Verdict, message string) Result {
	result := Result{
		ID: s.Exercise.ID, Title: text.Line(s.Exercise.Title), Language: s.Language, File: text.Line(s.Entry().Path),
		Verdict: verdict, Max: s.Exercise.Max(), Message: text.Safe(message), Advice: []Advice{}, Cases: []CaseResult{},
	}
	if s.Remark != "" {
		result.Advice = []Advice{{Kind: FileChoice, Text: text.Line(s.Remark)}}
	}
	for _, group := range s.Exercise.Groups {
		result.Groups = append(result.Groups, GroupResult{Name: text.Line(group.Name), Verdict: verdict, Max: group.Points})
	}
	return result
}
