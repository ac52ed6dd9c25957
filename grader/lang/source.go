package lang

import (
	"path"

	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/value"
)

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
	Files    []File   // the entry comes first
	Given    []File   // the course's code and data, which lie beside the files
	Packages []string // see PackageFinder
	Mode     Mode
	Memory   int64
	Seed     int64  // decides all that would be left to chance
	Trace    *Trace // nil for none
	Keep     bool   // it is likely to be built again, so the cache is used

	// For CallFunctions.
	Signature *value.Signature
	Declared  *value.Declarations // if it is not nil, all the functions, of which Signature is the first
	Observed  Observed
	Helper    bool                // a generator or a checker, which need not declare the structs
	Records   *value.Declarations // the class that a generator is given, whose calls are reported and do nothing

	// For RunMain.
	IgnorePrompts bool // the text that it gives to a call for input is no output

	// For RunTests.
	Tests  map[string]string // the files by their paths
	Hidden bool              // no message may quote them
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
	return lists.Filter(s.Given, func(f File) bool { return path.Ext(f.Name) == extension })
}

// Texts returns the texts of files by their names.
func Texts(files ...File) map[string]string {
	texts := map[string]string{}
	for _, file := range files {
		texts[file.Name] = file.Text
	}
	return texts
}
