package grader

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/disk"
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
	// Stalled, if it is not nil, hears of each case that runs for far longer than the reference did.
	Stalled func()

	// Own marks one of the course's own files. A stub that is graded in place
	// always equals itself, which says nothing of whether it was worked on.
	Own bool

	skipCache bool // its build is neither taken from the cache nor kept there
}

// Ungradable says why a search found nothing to grade.
type Ungradable struct {
	Verdict Verdict
	Reason  string
}

func (u Ungradable) Error() string { return u.Reason }

// A Trace says what a run reports of itself.
type Trace = lang.Trace

func (s Submission) limits() course.Limits { return cmp.Or(s.Limits, s.Exercise.Limits) }

// NewSubmission makes a submission of one file.
func NewSubmission(exercise *course.Exercise, language, path, text string) Submission {
	return Submission{Exercise: exercise, Language: language, Files: []course.File{{Path: path, Language: language, Text: text}}}
}

// Entry returns the file at which the solution starts.
func (s Submission) Entry() course.File { return s.Files[0] }

// WithEntry returns the submission with another path and text for that file.
func (s Submission) WithEntry(path, text string) Submission {
	s.Files = slices.Clone(s.Files)
	s.Files[0].Path, s.Files[0].Text = path, text
	return s
}

// Lang describes the submission's language.
func (s Submission) Lang() *lang.Language { return s.Exercise.Course.Lang(s.Language) }

func (s Submission) sourceFiles() []lang.File { return s.Exercise.SourceFiles(s.Files) }

// Texts returns the text of each file.
func (s Submission) Texts() (texts []string) {
	for _, file := range s.Files {
		texts = append(texts, file.Text)
	}
	return texts
}

// Text returns all of the code. That of one file is just its text.
func (s Submission) Text() string { return JoinTexts(s.Texts()) }

// JoinTexts is Text for the result of Texts.
func JoinTexts(texts []string) string { return strings.Join(texts, "\n\x00\n") }

// Fingerprint stands for all of the solution that a result can depend on. Places name
// cells, and all files but the first.
func (s Submission) Fingerprint() string {
	parts := []any{s.Entry().Text, s.Entry().Cells}
	for _, file := range s.Files[1:] {
		parts = append(parts, file.Path, file.Text, file.Cells)
	}
	return cache.Key(parts...)
}

// FromFile makes a submission of one of the course's own solutions.
func FromFile(exercise *course.Exercise, file course.File) Submission {
	return Submission{Exercise: exercise, Language: file.Language, Files: file.All(), Own: true}
}

// Read reads a solution from its usual place in a workspace. Of a file and its notebook it takes
// the one that was worked on, and if both were, the one of the stub's form.
func Read(dir string, exercise *course.Exercise, language string) Submission {
	s := Submission{Exercise: exercise, Language: language}
	for _, stub := range s.Stubs() {
		forms := course.Forms(s.Lang(), stub.Path)
		file, err := course.ReadSource(os.DirFS(dir), forms[0], s.Lang())
		for _, form := range forms[1:] {
			switch other, otherErr := course.ReadSource(os.DirFS(dir), form, s.Lang()); {
			case errors.Is(otherErr, fs.ErrNotExist):
			case errors.Is(err, fs.ErrNotExist):
				file, err = other, otherErr
			case otherErr == nil && !s.HasWork(other, stub):
			case err == nil && !s.HasWork(file, stub):
				file, err = other, otherErr
			case !s.isSameCode(file.Text, other.Text):
				s.Remark = fmt.Sprintf("%s is not graded, as %s was worked on too. Keep your work in one of them.", other.Path, file.Name())
			}
		}
		if errors.Is(err, fs.ErrNotExist) {
			err = missingFile(file.Path)
		}
		s.Files, s.Err = append(s.Files, file), cmp.Or(s.Err, err)
	}
	s.Own = disk.Same(dir, exercise.Course.Dir)
	return s
}

// A missingFile is fs.ErrNotExist for a path.
type missingFile string

func (m missingFile) Error() string { return "there is no " + string(m) }
func (m missingFile) Unwrap() error { return fs.ErrNotExist }

// Stubs returns the stub of each file.
func (s Submission) Stubs() []course.File { return s.Exercise.StubFiles(s.Language) }

func (s Submission) isSameCode(a, b string) bool {
	code := s.Lang().Reading.Code
	if code == nil || s.Exercise.Refactoring { // there, comments and layout are the work
		code = strings.TrimSpace
	}
	return code(a) == code(b)
}

// HasWork tells a file that was worked on from its stub, and from that of an older pack.
func (s Submission) HasWork(file, stub course.File) bool {
	isOutline := s.Lang().Reading.IsOutline
	return !s.isSameCode(file.Text, stub.Text) && !s.isSameCode(file.Text, "") && (isOutline == nil || !isOutline(file.Text))
}

// IsStub reports whether the solution is still the stub, give or take comments and layout.
func (s Submission) IsStub() bool {
	return !s.Own && s.Err == nil && slices.EqualFunc(s.Files, s.Stubs(), func(file, stub course.File) bool { return s.isSameCode(file.Text, stub.Text) })
}

// IsUntouched reports whether the solution holds nothing of a person's, not even a comment.
func (s Submission) IsUntouched() bool {
	return s.IsStub() && slices.EqualFunc(s.Files, s.Stubs(), func(file, stub course.File) bool {
		return slices.Equal(strings.Fields(file.Content()), strings.Fields(stub.Content()))
	})
}

// precheck returns the verdict that needs no build, if there is one.
func (s Submission) precheck() (Verdict, string) {
	switch refusal, refused := errors.AsType[Ungradable](s.Err); {
	case refused:
		return refusal.Verdict, refusal.Reason
	case errors.Is(s.Err, fs.ErrNotExist):
		missing, _ := errors.AsType[missingFile](s.Err)
		return Missing, cmp.Or(missing, missingFile(s.Entry().Path)).Error()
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
