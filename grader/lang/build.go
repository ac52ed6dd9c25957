package lang

import (
	"context"
	"fmt"
	"path"
	"slices"
	"time"

	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/value"
)

// A Builder turns source files into something that the sandbox can run. A fault
// of the machine is an error, and never a Fault.
type Builder interface {
	// Toolchain finds the compiler or interpreter. The error says what to install.
	Toolchain(ctx context.Context) (Toolchain, error)
	// Build builds one person's sources, which may come to share a file.
	// What is wrong with a source is a Fault of its Built, not an error.
	Build(ctx context.Context, site Site, sources []Source) ([]Built, error)
	// Explain finds the runtime's own account of a crash in what a process
	// printed before it ended with the status, and returns it and the rest.
	Explain(printed, status string, source Source) (*Fault, string)
}

// A PackageFinder is a Builder whose sources may import installed packages.
type PackageFinder interface {
	// Packages finds them and what they need. The error says what to install.
	Packages(ctx context.Context, names []string) (Toolchain, error)
}

// A Closer is a Builder that keeps processes between builds.
type Closer interface{ Close() }

// A Toolchain is the compiler or interpreter in use.
type Toolchain struct {
	Version string
	Path    string
	Digest  string   // changes with the toolchain or its harness
	Read    []string // what a running solution may read
}

// Env is what every builder works with.
type Env struct {
	Cache    *cache.Cache
	Sandbox  *sandbox.Sandbox
	Progress func(message string) // hears of work that takes seconds
}

// A Site is where one build takes place.
type Site struct {
	Dir   string             // lasts while what was built is in use
	Later func(chore func()) // runs what no verdict waits for, while Dir lasts
}

// A File is one file of a source.
type File struct {
	Name string // as messages give it
	Text string

	Cells []Cell // if it was made from a notebook
}

// A Cell is one of a notebook's code cells.
type Cell struct {
	Number int `json:"number"` // among all cells, from 1
	Line   int `json:"line"`   // of the file's text, at which it starts
}

// A Mode is the way in which a harness enters a source.
type Mode string

// The modes.
const (
	CallFunctions Mode = "function" // load it once, and answer calls
	RunMain       Mode = "program"  // run it to its end
	RunTests      Mode = "tests"    // load its tests, and run or list them
)

// A Source is a solution, a generator or a checker.
type Source struct {
	Files     []File // the entry comes first
	Mode      Mode
	Signature *value.Signature
	Memory    int64
	Seed      int64             // decides all that would be left to chance
	Tests     map[string]string // for RunTests: the files by their paths
	// IgnorePrompts keeps the text that a program gives to a call for input out of its output.
	IgnorePrompts bool
	Hidden        bool // no message may quote those tests

	// Declared, if it is not nil, has all the functions that may be called. Signature is the first.
	Declared *value.Declarations
	Observed Observed
	// Records is the class that a generator is given, whose calls are reported and do nothing.
	Records *value.Declarations

	Given    []File   // the course's code and data, which lie beside the files
	Packages []string // see PackageFinder

	Helper bool   // a generator or a checker, which need not declare the structs
	Trace  *Trace // nil for none
	Keep   bool   // it is likely to be built again, so the cache is used
}

// Observed is what a harness reports of a call, beside its result.
type Observed struct {
	Arguments bool     // as the call leaves them
	Printed   bool     // on standard output
	Raises    []string // the classes of exception that are answers, in a function that may fail
}

// Functions returns those that a call may name, by their places.
func (s Source) Functions() []*value.Signature {
	if s.Declared == nil {
		return []*value.Signature{s.Signature}
	}
	return s.Declared.Functions
}

// Entry returns the file at which the source starts.
func (s Source) Entry() File { return s.Files[0] }

// GivenCode returns the given files that have an extension.
func (s Source) GivenCode(extension string) []File {
	return slices.DeleteFunc(slices.Clone(s.Given), func(f File) bool { return path.Ext(f.Name) != extension })
}

// Texts returns the texts of files by their names.
func Texts(files ...File) map[string]string {
	texts := map[string]string{}
	for _, file := range files {
		texts[file.Name] = file.Text
	}
	return texts
}

// Built is a source that is ready to run, or else the reason why not.
type Built struct {
	Faults []Fault
	Err    error // why it was not built, where that is not its own fault

	Command sandbox.Command
	Files   map[string]string // for the cell's folder
	// Boot, if any, is sent first. The process that results serves any source,
	// and so can be started ahead of need.
	Boot    []byte
	BootKey string // changes with the interpreter and with Boot
	// SlowStart says that booting takes long, and so is to be done only once if it can be.
	SlowStart bool
	// StartsIdle says that the command reads nothing of its cell before Load, and so may be started ahead of need.
	StartsIdle bool
	// Load tells the harness what to run. It is given the source again, whose seed
	// may have changed since the build. It is nil where there is no harness.
	Load func(Source) []byte
	// MachineFault, if any, returns the error behind a fault that a process has
	// reported, where the machine is to blame. The report may be forged.
	MachineFault func(context.Context, Fault) error
	// Locate, if any, turns the places that the harness reports into lines of the source.
	Locate func([]Place) []Place

	// Warm, if any, does ahead of need what makes later builds quick.
	Warm func(context.Context)
	// Outline is set by a language whose Rules have no Outline, as its build has read the source already.
	Outline Outline

	ReadsInput bool // a function that reads standard input
	// Stateless says that a call cannot affect a later one, short of trying to.
	Stateless bool
	// Reloads says that the harness loads the source afresh at an empty request.
	Reloads bool
}

// BuildMemory bounds the memory of a compiler or a linker.
const BuildMemory = 1 << 30

// BuildLimits bound a compiler or a linker.
var BuildLimits = sandbox.Limits{Time: 10 * time.Second, Output: 1 << 20}

// TooBig is the fault of a source whose build ran into a limit.
func TooBig() Built {
	text := fmt.Sprintf("building it takes more than the limits of %s, 1 GiB of memory and 128 MiB of files", BuildLimits.Time)
	return Built{Faults: []Fault{{Cause: Unbuilt, Text: text}}}
}
