// Package lang is what etude needs from a programming language. Each package
// below it describes one, and package languages lists them.
package lang

import (
	"strings"
	"time"

	"example.com/etude/grader/value"
)

// A Language is all that differs between programming languages. One that only runs
// programs needs no more than its names, a Style and a builder.
type Language struct {
	Name      string // as courses and flags give it
	Title     string // as sentences give it
	Extension string // with its dot
	// OtherExtensions are those that a file which is handed in may have instead.
	OtherExtensions []string
	// Stem, which is optional, turns an exercise's id into the name of its file, without the extension.
	Stem  func(id string) string
	Style value.Style

	// Full says that it has signatures, traces, generators and checkers.
	Full bool
	// PythonTypes says that it takes signatures in Python's notation too.
	PythonTypes bool

	// NewBuilder returns what builds its sources. It must not look for the toolchain yet.
	NewBuilder func(Env) Builder
	// StepsPerSecond is the fixed rate at which a time limit becomes a limit on
	// steps. It is 0 for a language that counts none.
	StepsPerSecond int64
	// Leeway, if it is not 0, multiplies the reference's steps in a step limit, where honest
	// styles lie further apart than usual.
	Leeway int64
	// StartTime is about how long its process takes to start, if that is more than a few milliseconds.
	StartTime time.Duration

	Testing   Testing
	Rules     Rules
	Phrases   Phrases
	Reading   Reading
	Editing   Editing
	Authoring Authoring
	Bundling  Bundling
}

// Testing is what exercises with test files need. It is zero for a language that runs none.
type Testing struct {
	// IsTestFile knows the names that the language's own test runner looks for.
	IsTestFile func(name string) bool
	// Helpers, which is optional, returns the names of the files that a test file would use.
	Helpers func(source string) []string
	// Packages, which is optional, returns the installed packages that it takes to run test files.
	Packages func(tests map[string]string) []string
}

// Bundling is how a bundle gets its machine ready for the language. Any part may be unset.
type Bundling struct {
	// Setup is the part of setup.sh that finds or installs the toolchain. That script says what it may use.
	Setup string
	// PackageSetup returns what follows Setup to install packages.
	PackageSetup func(names []string) string
	// WithUsualImports adds to a source the imports that are worth compiling ahead.
	WithUsualImports func(source string) string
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
