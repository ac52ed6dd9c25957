package lang

import (
	"fmt"
	"strconv"
)

// A Fault is something wrong with a source, found in building or running it.
type Fault struct {
	Cause  Cause
	Name   string  // the class of the exception, in a language that has them
	Text   string  // for people: no code reads it
	Places []Place // innermost call first
	Test   Place   // the line of a test file at which it came up, if any
	Module string  // of the language's library, if failing to load it may be the cause
	// Certain says that no trouble of the machine could have brought it about.
	Certain bool
}

// A Place is a line of one of a source's files.
type Place struct {
	File   string
	Line   int
	Column int // in bytes, from 1; 0 if it is not known
}

// ParsePlace returns a place whose numbers a tool has written. One that is missing is 0.
func ParsePlace(file, line, column string) Place {
	at := Place{File: file}
	at.Line, _ = strconv.Atoi(line)
	at.Column, _ = strconv.Atoi(column)
	return at
}

// A Cause sorts faults in the same way for every language. Harnesses send these words,
// and after a space any name of the fault.
type Cause string

// The causes. The first four have a verdict of their own, and the rest are crashes.
const (
	Unbuilt     Cause = "build"
	Unwritten   Cause = "todo"
	OutOfMemory Cause = "memory"
	Missing     Cause = "missing" // one of several functions is not declared as it should be

	Crash          Cause = "crash" // none of those below
	OutOfRange     Cause = "range"
	NilValue       Cause = "nil"
	DivisionByZero Cause = "zero"
	StackOverflow  Cause = "stack"
	MissingKey     Cause = "key"
)

// Crashes are the causes that tell one crash from another. Packs store their
// indexes, so new ones go at the end.
var Crashes = []Cause{OutOfRange, NilValue, DivisionByZero, StackOverflow, MissingKey}

// Refuse returns one fault that is certain, and keeps a source from being built.
func Refuse(at Place, format string, args ...any) []Fault {
	fault := Fault{Cause: Unbuilt, Text: fmt.Sprintf(format, args...), Certain: true}
	if at.Line > 0 {
		fault.Places = []Place{at}
	}
	return []Fault{fault}
}
