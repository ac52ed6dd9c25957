package lang

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/sandbox"
)

// A Builder turns source files into something that the sandbox can run. A fault
// of the machine is an error, and never a Fault.
type Builder interface {
	// Toolchain finds the compiler or interpreter. The error says what to install.
	Toolchain(ctx context.Context) (Toolchain, error)
	// Build builds one person's sources, which may come to share a file.
	// What is wrong with a source is a Fault of its Built, not an error.
	Build(ctx context.Context, site Site, sources []Source) ([]Built, error)
}

// An Explainer is a Builder whose programs can end in a way that their harness cannot report.
type Explainer interface {
	// Explain finds the runtime's own account of a crash in what a process
	// printed before it ended with the status, and returns it and the rest.
	Explain(printed, status string, source Source) (*Fault, string)
}

// A PackageFinder is a Builder whose sources may import installed packages.
type PackageFinder interface {
	// Packages finds them and what they need. The error says what to install.
	Packages(ctx context.Context, names []string) (Installed, error)
}

// Installed are some packages, with all that they need.
type Installed struct {
	Versions []string // each with its package's name
	Digest   string
	Read     []string // what a solution that imports them may read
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

// Built is a source that is ready to run, or else the reason why not.
type Built struct {
	Faults []Fault
	Err    error // why it was not built, where that is not its own fault

	Command sandbox.Command
	Files   map[string]string // for the cell's folder
	// Load tells the harness what to run. It is given the source again, whose seed
	// may have changed since the build. It is nil where there is no harness.
	Load func(Source) []byte
	// Review, if any, completes a fault that the harness has reported, or returns the error
	// behind it where the machine is to blame. The report may be forged.
	Review func(context.Context, *Fault) error

	// What the build has read from the source.
	Outline    Outline // where the language's Rules have no Outline
	ReadsInput bool    // it is a function that reads standard input

	// The rest only saves time.
	Reset Reset
	Boot  *Boot
	// StartsIdle says that the command reads nothing of its cell before Load, and so may be started ahead of need.
	StartsIdle bool
	// Warm, if any, does ahead of need what makes later builds quick.
	Warm func(context.Context)
}

// A Reset is what it takes to keep one call from affecting the next.
type Reset int

// The resets.
const (
	Restart   Reset = iota // a fresh process
	Reload                 // an empty request, at which the harness loads the source afresh
	Stateless              // nothing, short of a source that tries to
	Rerun                  // for a program: a request, at which the harness runs it afresh on a new input
)

// A Boot is sent before Load. The process that results serves any source, and so can be forked.
type Boot struct {
	Code []byte
	Key  string // changes with the interpreter and with Code
	Slow bool   // so it is to be done only once if it can be
}

// BuildEach is Builder.Build for a language whose sources share nothing.
func BuildEach(sources []Source, build func(i int, source Source) (Built, error)) (_ []Built, err error) {
	built := make([]Built, len(sources))
	for i, source := range sources {
		if built[i], err = build(i, source); err != nil {
			return nil, err
		}
	}
	return built, nil
}

// Executable returns the name of a program's file on this system.
func Executable(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

// BuildMemory bounds the memory of a compiler or a linker.
const BuildMemory = 1 << 30

// BuildLimits bound a compiler or a linker.
var BuildLimits = sandbox.Limits{Time: 10 * time.Second, Output: 1 << 20}

// TooBig is the fault of a source whose build ran into a limit.
func TooBig() []Fault {
	text := fmt.Sprintf("building it takes more than the limits of %s, 1 GiB of memory and 128 MiB of files", BuildLimits.Time)
	return []Fault{{Cause: Unbuilt, Text: text}}
}
