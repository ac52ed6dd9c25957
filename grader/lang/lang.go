// Package lang is what etude needs from a programming language. Each package
// below it serves one language.
package lang

import (
	"context"
	"fmt"
	"time"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/value"
)

// A Language turns source files into something that the sandbox can run.
type Language interface {
	// Toolchain finds the compiler or interpreter. The error says what to install.
	Toolchain(ctx context.Context) (Toolchain, error)
	// Build builds one person's sources, which may come to share a file.
	// What is wrong with a source is a Fault of its Built, not an error.
	Build(ctx context.Context, site Site, sources []Source) ([]Built, error)
	// Explain finds the runtime's own account of a crash in what a process
	// printed before it ended with the status, and returns it and the rest.
	Explain(printed, status, file string) (*Fault, string)
}

// A Toolchain is the compiler or interpreter in use.
type Toolchain struct {
	Version string
	Path    string
	Digest  string   // changes with the toolchain or its harness
	Read    []string // what a running solution may read
}

// Env is what every language works with.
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

// A Source is a solution, a generator or a checker.
type Source struct {
	Name      string // of the file, as messages give it
	Text      string
	Kind      course.Kind
	Signature *value.Signature
	Memory    int64
	Tests     map[string]string // for course.Tests: the files by their paths
	Hidden    bool              // no message may quote those tests

	Helper bool // a generator or a checker, which need not declare the structs
	Trace  bool // report calls, or else changes to a board of Cells cells
	Cells  int
	Maze   bool // report the reads of that board, not its changes
	Keep   bool // it is likely to be built again
}

// Built is a source that is ready to run, or else the reason why not.
type Built struct {
	Faults []Fault

	Command sandbox.Command
	Files   map[string]string // for the cell's folder
	// Boot, if any, is sent first. The process that results serves any source,
	// and so can be started ahead of need.
	Boot []byte
	Load []byte // tells the harness what to run; nil where there is no harness

	ReadsInput bool // a function that reads standard input
	// Stateless says that a call cannot affect a later one, short of trying to.
	Stateless bool
}

// A Fault is something wrong with a source, found in building or running it.
type Fault struct {
	Kind   FaultKind
	Text   string
	Lines  []int // in the source, innermost call first
	Column int
}

// FaultKind sorts faults by the verdict that they earn.
type FaultKind string

// The kinds of fault.
const (
	Unbuilt FaultKind = "build"
	Crash   FaultKind = "crash"
	Todo    FaultKind = "todo"
	Memory  FaultKind = "memory"
)

// Refuse returns the Built of a source with one fault, at a line if that is not 0.
func Refuse(line int, format string, args ...any) Built {
	fault := Fault{Kind: Unbuilt, Text: fmt.Sprintf(format, args...)}
	if line > 0 {
		fault.Lines = []int{line}
	}
	return Built{Faults: []Fault{fault}}
}

// BuildMemory bounds the memory of a compiler or a linker.
const BuildMemory = 1 << 30

// BuildLimits bound a compiler or a linker.
var BuildLimits = sandbox.Limits{Time: 10 * time.Second, Output: 1 << 20}

// TooBig is the fault of a source whose build ran into a limit.
func TooBig() Built {
	return Refuse(0, "building it takes more than the limits of %s, 1 GiB of memory and 128 MiB of files", BuildLimits.Time)
}
