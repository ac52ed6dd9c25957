package course

import (
	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

// A Kind is all that differs between kinds of exercise: how their cases are read,
// run, compared and shown. Package kind lists them. Any of the functions marked
// optional may be nil.
type Kind struct {
	Name string // as exercise.toml gives it

	// Comparisons are those that a spec may choose, the default first.
	Comparisons []Comparison
	// Signature returns the functions that a spec asks for. Every kind has one, so
	// that cases, generators and checkers need no rules of their own.
	Signature func(*Spec) (*value.Declarations, error)
	// Arguments reads a case that is written out. It is nil for a kind that takes its
	// cases from test files, and so has no inputs.
	Arguments func(WrittenCase) (map[string]any, error)
	// GroupKeys are the keys of a group that give it cases.
	GroupKeys []string
	// DefaultGroup, which is optional, stands in for a missing tests.toml.
	DefaultGroup *WrittenGroup
	// FileCases, which is optional, returns the cases that a group keeps in files.
	FileCases func(*Exercise, WrittenGroup) ([]Case, error)
	// ListCases, which is optional, finds the cases that only the reference's builds
	// know of. list returns the names with which the shown or the hidden build answers an input.
	ListCases func(e *Exercise, language string, list func(hidden bool, input []byte) ([]string, error)) ([]Case, error)
	// KeepCases, which is optional, returns those of the solved cases that are graded.
	KeepCases func(e *Exercise, language string, solved []Case) ([]Case, error)

	Mode lang.Mode
	// AnyLanguage says that it needs no harness.
	AnyLanguage bool
	// Forgeable says that a solution could fake its results.
	Forgeable bool

	// Compare holds an answer against the reference's, unless a checker does.
	Compare func(e *Exercise, style value.Style, got, want any) Difference
	// Canonical, which is optional, returns the same for answers that count as the same.
	Canonical func(e *Exercise, answer any) any

	// ShowInput writes a call's input on one line of about width bytes.
	ShowInput func(e *Exercise, style value.Style, args []any, width int) string
	// Show lays a call out for the student.
	Show func(e *Exercise, style value.Style, run Run) Shown
	// ShowAnswer, which is optional, writes a whole answer otherwise than as a value.
	ShowAnswer func(answer any) string
	// ReadTyped reads a case as a student types it, on one line. WriteTyped is its reverse.
	// A kind without inputs has neither.
	ReadTyped  func(line string) (WrittenCase, error)
	WriteTyped func(e *Exercise, style value.Style, calls []Call) string

	Authoring Authoring
}

// HasInputs reports whether its cases are inputs, of which there can be samples,
// counterexamples and replays. Otherwise they are tests.
func (k *Kind) HasInputs() bool { return k.Arguments != nil }

// HasFunctions reports whether a solution is functions or a class, which the cases call.
func (k *Kind) HasFunctions() bool { return k.Mode == lang.CallFunctions }

// IsProgram reports whether a solution reads standard input, and prints its answer.
func (k *Kind) IsProgram() bool { return k.Mode == lang.RunMain }

// Serves reports whether an exercise of the kind can be offered in a language.
func (k *Kind) Serves(l *lang.Language) bool {
	return k.AnyLanguage || l.Full && (k.Mode != lang.RunTests || l.Testing.IsTestFile != nil)
}

// SharesProcess reports whether one process answers all cases, as long as it lasts.
func (k *Kind) SharesProcess() bool { return k.HasFunctions() }

// A Difference is why an answer is wrong. Its zero value means that it is right.
type Difference struct {
	Reason string
	Cell   []int64 // the row and column to blame, if there is one
	// Got and Want are set where it is not the result that differs, and are shown in its place.
	Got, Want string
}

// A Value holds a decoded answer, which may itself be nil.
type Value struct{ Value any }

// A Run is a call as it went.
type Run struct {
	Name string // of its case
	Args []any
	// Got and Want are set for a wrong answer, each if it is a value of the right type.
	Got, Want *Value
	Cell      []int64 // as in Difference
	Whole     bool    // the input is to be shown uncut, ready to paste
}

// Shown is a Run in words and pictures.
type Shown struct {
	Call      string // on one line: the call, or the name of a test
	Input     string // on several lines: a program's input, or a grid
	Got, Want string
}
