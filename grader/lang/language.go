// Package lang is what etude needs from a programming language. Each package
// below it describes one, and package languages lists them.
package lang

import (
	"strings"
	"time"

	"example.com/etude/grader/value"
)

// A Language is all that differs between programming languages.
type Language struct {
	Name      string // as courses and flags give it
	Title     string // as sentences give it
	Extension string // with its dot
	Style     value.Style
	// OtherExtensions are those that a file which is handed in may have instead.
	OtherExtensions []string
	// Stem, which is optional, turns an exercise's id into the name of its file, without the extension.
	Stem func(id string) string
	// Full says that it has signatures, traces, generators and checkers.
	// Any other language runs whole programs only.
	Full bool

	// NewBuilder returns what builds its sources. It must not look for the toolchain yet.
	NewBuilder func(Env) Builder
	// StepsPerSecond is the fixed rate at which a time limit becomes a limit on
	// steps. It is 0 for a language that counts none.
	StepsPerSecond int64
	// StartTime is about how long its process takes to start, if that is more than a few milliseconds.
	StartTime time.Duration
	// Leeway, if it is not 0, multiplies the reference's steps in a step limit, where honest
	// styles lie further apart than usual.
	Leeway int64
	// IsTestFile knows the names that the language's own test runner looks for.
	// It is nil for a language that does not run test files.
	IsTestFile func(name string) bool
	// TestHelpers, which is optional, returns the names of the files that a test file would use.
	TestHelpers func(source string) []string
	// TestPackages, which is optional, returns the installed packages that it takes to run test files.
	TestPackages func(tests map[string]string) []string

	// PythonTypes says that it takes signatures in Python's notation.
	PythonTypes bool

	// Unwritten is how a stub marks what is not implemented.
	Unwritten string
	// NoResult explains a result of nothing, where a function can end without one.
	NoResult string
	// NoResultFrom explains calls whose result is nothing, by a text that a line with one holds.
	NoResultFrom map[string]string
	// Set names a collection that finds an item at once, if that is not "a set".
	Set string
	// UnboundedCache is a sentence on how to lift the limit of the library's cache of results, if there is one.
	UnboundedCache string
	// KeptState gives examples of what a solution may keep between calls.
	KeptState string
	// Chance lists what the language leaves to chance, beyond random numbers.
	Chance []Chance

	// Debug, which is optional, sets up the language's debugger. The error says what to install.
	Debug func(Debugging) (Debugger, error)

	Reading   Reading
	Editing   Editing
	Authoring Authoring
	Rules     Rules
}

// A Chance is something that can differ from run to run.
type Chance struct {
	Sign   string // text that a source holds if it may depend on it
	Name   string // to follow "depends on"
	Remedy string // a sentence
}

// Counted reports whether the language counts steps.
func (l *Language) Counted() bool { return l.StepsPerSecond > 0 }

// FileName returns the name of an exercise's solution file.
func (l *Language) FileName(id string) string {
	if l.Stem != nil {
		return l.Stem(id) + l.Extension
	}
	return strings.ReplaceAll(id, "-", "_") + l.Extension
}
