package cases

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/value"
)

// This file decides which inputs a student may be shown. docs/sandbox.md states the rule.

// An input that anyone would think of has so many values at most, and no larger number.
// Where there are only numbers, such as the side of a board, each stands for much more.
const guessableValues, guessableNumber, guessableAlone = 3, 999, 3

func isGuessable(e *course.Exercise, c course.Case) bool {
	m := MeasureOf(e, c)
	if !m.compound && !e.IsObject() && m.largest > guessableAlone {
		return false
	}
	return m.values+m.Calls-1 <= guessableValues && m.largest <= guessableNumber
}

// emptyArguments has a mark for each argument of a case's last call that is empty. It is ""
// if none is. Numbers alone are empty if all are 0, and so is an object on its first call.
func emptyArguments(e *course.Exercise, c course.Case) (marks string) {
	for i, arg := range e.Args(c.Last()) {
		if isEmpty(arg) {
			marks += fmt.Sprint(i, ",")
		}
	}
	if m := MeasureOf(e, c); marks == "" && (m.Calls == 2 || m.Weight == 0 && !m.compound) {
		return "all"
	}
	return marks
}

func isEmpty(arg any) bool {
	switch arg := arg.(type) {
	case value.Variant:
		return isEmpty(arg.Value)
	case []any:
		return len(arg) == 0
	case []value.Entry:
		return len(arg) == 0
	case string:
		return slices.Contains([]string{"", "0"}, strings.TrimSpace(arg)) // a program is told of no items
	}
	return arg == nil
}

// withheld returns a test for the inputs that may not be shown, given the graded cases.
// The generated ones among those are secret only where the grade counts.
func (m *Maker) withheld(e *course.Exercise, graded []course.Case, counts bool) func(course.Case) bool {
	written, generated := map[string]bool{}, map[string]bool{}
	for _, c := range graded {
		if c.Size > 0 {
			generated[c.Inputs()] = true
		} else if !c.IsExample() {
			written[c.Inputs()] = true
		}
	}
	return func(c course.Case) bool {
		inputs := c.Inputs()
		switch {
		case written[inputs]:
			return !isGuessable(e, c) || emptyArguments(e, c) == ""
		case !counts || isGuessable(e, c):
			return false
		}
		// A quarter of all others is passed over too, or a gap would mark a hidden input.
		return generated[inputs] || sha256.Sum256(fmt.Append(nil, m.Seed, e.ID, inputs))[0]%4 == 0
	}
}
