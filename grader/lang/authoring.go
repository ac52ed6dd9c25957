package lang

import (
	"embed"
	"strings"

	"example.com/etude/grader/value"
)

// Authoring is what the author's commands need for the language. Any part may be
// unset, but a full language has Stub and Tests.
type Authoring struct {
	// Stub returns a solution that is yet to be written. For RunTests it is a sample.
	Stub func(id string, mode Mode, declared *value.Declarations) string
	// DeclareErrors adds to a stub the classes of exception that the language does not have by itself.
	DeclareErrors func(stub string, classes []string) string
	// Heads returns a spec's signature and types, as a solution's source has them.
	Heads func(source string) (signature, types string, err error)
	// FurtherFile returns an empty file that builds with the stub.
	FurtherFile func(id string, mode Mode) string
	// Tests returns test files for that sample, or why the id allows none.
	Tests func(id string) (shown, hidden File, err error)

	// Generator returns one that works as it is. A language with it has Checker too.
	Generator func(mode Mode, declared *value.Declarations) string
	// Checker returns one that is yet to be written, maybe beside a generator in the same language.
	Checker func(declared *value.Declarations, besideGenerator bool) string
	// DefaultHelper says that it takes the checker of an exercise none of whose languages can.
	DefaultHelper bool

	// Edits returns the slips that could be made in a source. They need not compile.
	Edits func(source string, evaluate Evaluate) ([]Edit, error)
	// EmptyStatement is what an Edit leaves of a statement that it removes.
	EmptyStatement string
}

// Evaluate calls a helper in the language itself, and returns its result.
type Evaluate func(helper Source, args ...any) (any, error)

// Template returns templates/NAME.txt with the module's name in place of {{module}}.
// The ending keeps tools from taking it for etude's own source.
func Template(files embed.FS, name, module string) string {
	content, err := files.ReadFile("templates/" + name + ".txt")
	if err != nil {
		panic(err)
	}
	return strings.ReplaceAll(string(content), "{{module}}", module)
}

// Helpers returns those of a course's helpers that are worth writing, and the function that each is for.
func Helpers(all, declared *value.Declarations, isWorthIt func(*value.Signature) bool) (*value.Declarations, map[*value.Signature]*value.Signature) {
	chosen, subjects := *all, map[*value.Signature]*value.Signature{}
	chosen.Functions = nil
	for i, helper := range all.Functions {
		if f := declared.Functions[i]; len(all.Functions) == 1 || isWorthIt(f) {
			chosen.Functions, subjects[helper] = append(chosen.Functions, helper), f
		}
	}
	return &chosen, subjects
}

// HasParams reports whether there is anything to generate for a function.
func HasParams(f *value.Signature) bool { return len(f.Params) > 0 }

// What stubs say of themselves, in every language.
const (
	ProgramComment   = "Read standard input and print the answer; see README.md."
	GeneratorComment = " for one case.\n\nThey should grow with size, and every random choice must come from rng."
	ObjectComment    = ".\n\netude provides it and records the calls, which return nothing here.\nThere should be more with size, and every random choice must come from rng."
	CheckerComment   = "want is the reference's answer. got may be anything of its type."
)
