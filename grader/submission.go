package grader

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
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
	// Err is why there is no text. An Ungradable has its own verdict,
	// fs.ErrNotExist makes it Missing, and any other Build.
	Err error
	// Remark tells of the choice of this file, where another could have been meant.
	Remark string

	Limits course.Limits // in place of the exercise's, unless it is zero
	Trace  *Trace        // if it is not nil, each trial has the events of its run

	// Own marks one of the course's own files. A stub that is graded in place
	// always equals itself, which says nothing of whether it was worked on.
	Own bool
}

// Ungradable says why a search found nothing to grade.
type Ungradable struct {
	Verdict Verdict
	Reason  string
}

func (u Ungradable) Error() string { return u.Reason }

// A Trace says what a run reports: its calls, or else what it does with a board.
type Trace struct {
	Cells int  // of the board that is followed; 0 for calls
	Maze  bool // report the reads of that board, not its changes
}

func (s Submission) limits() course.Limits { return cmp.Or(s.Limits, s.Exercise.Limits) }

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
	return Submission{Exercise: exercise, Language: file.Language, Files: []course.File{file}, Own: true}
}

// Read reads a solution from its usual place in a workspace.
func Read(dir string, exercise *course.Exercise, language string) Submission {
	s := NewSubmission(exercise, language, exercise.Course.SolutionPath(exercise.ID, language), "")
	s.Files[0].Text, s.Err = text.Read(os.DirFS(dir), s.Entry().Path, course.MaxSource)
	here, _ := os.Stat(dir)
	home, _ := os.Stat(exercise.Course.Dir)
	s.Own = os.SameFile(here, home)
	return s
}

// IsStub reports whether the solution is still the stub, give or take comments and layout.
func (s Submission) IsStub() bool {
	stub, _ := s.Exercise.Stubs.In(s.Language)
	code := s.Lang().Reading.Code
	if code == nil || s.Exercise.Refactoring { // there, comments and layout are the work
		code = strings.TrimSpace
	}
	return !s.Own && s.Err == nil && code(s.Entry().Text) == code(stub.Text)
}

// IsUntouched reports whether the solution holds nothing of a person's, not even a comment.
func (s Submission) IsUntouched() bool {
	stub, _ := s.Exercise.Stubs.In(s.Language)
	return s.IsStub() && slices.Equal(strings.Fields(s.Entry().Text), strings.Fields(stub.Text))
}

// precheck returns the verdict that needs no build, if there is one.
func (s Submission) precheck() (Verdict, string) {
	switch refusal, refused := errors.AsType[Ungradable](s.Err); {
	case refused:
		return refusal.Verdict, refusal.Reason
	case errors.Is(s.Err, fs.ErrNotExist):
		return Missing, "there is no " + s.Entry().Path
	case s.Err != nil:
		return Build, s.Err.Error()
	case s.IsStub():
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
