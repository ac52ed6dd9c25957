package course

import (
	"fmt"
	"slices"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// This file is the keys observe and raises: what counts as an answer beside a result.

// Observed returns what the spec asks to be compared beside the result.
func (s *Spec) Observed() lang.Observed {
	return lang.Observed{Arguments: slices.Contains(s.Observe, "arguments"), Printed: slices.Contains(s.Observe, "printed"), Raises: s.Raises}
}

var className = text.Pattern(`^[\pL_][\pL\pN_]*$`)

func (s *Spec) checkObserved() error {
	if len(s.Observe)+len(s.Raises) > 0 && !s.Kind.HasFunctions() {
		return fmt.Errorf("observe and raises are about calls, and an exercise of kind %q has none; remove them", s.Kind.Name)
	}
	for _, name := range s.Raises {
		if !className().MatchString(name) {
			return fmt.Errorf(`raises: %q is not the name of a class, such as "KeyError"`, name)
		}
	}
	return chooseEach(s.Observe, "observe", []string{"arguments", "printed"})
}

// A NoAnswerError names a function or a class of which nothing is returned, raised or observed.
type NoAnswerError struct{ Name string }

func (e NoAnswerError) Error() string {
	return "signature: " + e.Name + ` returns nothing that could be graded; give it a result, or add observe = ["arguments"] or ["printed"]`
}

// MayFail reports whether an error is among a function's answers.
func (s *Spec) MayFail(f *value.Signature) bool { return f.Fails || f.Python && len(s.Raises) > 0 }
