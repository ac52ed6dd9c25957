package course

import (
	"slices"
)

// This file is about inputs that a student types.

// IsSolved reports whether each of the case's calls has its right answer.
func (c Case) IsSolved() bool {
	return !slices.ContainsFunc(c.Calls, func(call Call) bool { return call.Want == nil })
}

// ReadCase reads a case that is not one of the course's. It has no answers.
func (e *Exercise) ReadCase(w WrittenCase) (Case, error) {
	if len(w.Calls) == 1 && !e.IsObject() { // so that an error speaks of no list
		w = WrittenCase{Call: &w.Calls[0]}
	}
	calls, err := e.readCalls(w, 0)
	return Case{Name: "your input", Group: ExampleGroup, Calls: calls}, err
}
