// Package calls is the kind "function": a solution is called with arguments, and
// returns values.
package calls

import (
	"errors"
	"fmt"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

// Kind describes it.
var Kind = &course.Kind{
	Name:        "function",
	Comparisons: []course.Comparison{course.Exact, course.Unordered, course.Checker},
	Signature:   signature,
	Arguments:   arguments,
	GroupKeys:   []string{"sizes", "case"},
	Mode:        lang.CallFunctions,
	Compare:     compare,
	Canonical:   canonical,
	ShowInput:   showInput,
	Show:        show,
	Authoring:   authoring,
}

func signature(s *course.Spec) (*value.Signature, error) {
	if s.SignatureText == "" {
		return nil, errors.New(`signature is missing; add one such as signature = "Add(a int, b int) int"`)
	}
	signature, err := value.ParseSignature(s.SignatureText, s.Types)
	if err != nil {
		return nil, err
	}
	const grid = "[][]int"
	takesGrid := len(signature.Params) > 0 && signature.Params[0].Type.String() == grid
	switch {
	case s.Compare == course.Unordered && signature.Output().Kind != value.Slice:
		return nil, fmt.Errorf(`compare: "unordered" needs a function with one result that is a slice, not %s; use a checker`, signature.Output())
	case s.View != course.CallsView && !takesGrid:
		return nil, fmt.Errorf("view: %q needs a first parameter of type %s", s.View, grid)
	case s.View == course.PathView && signature.Output().String() != grid:
		return nil, fmt.Errorf("view: %q needs a result of type %s", s.View, grid)
	}
	return signature, nil
}

func arguments(w course.WrittenCase) (map[string]any, error) {
	if w.Input != nil {
		return nil, errors.New("input: a function takes args = { ... }")
	}
	return w.Args, nil
}

func compare(e *course.Exercise, style value.Style, got, want any) course.Difference {
	comparer, t := value.Comparer{Style: style, Tolerance: e.Tolerance}, e.Signature.Output()
	if e.Compare == course.Unordered {
		return course.Difference{Reason: comparer.Unordered(got, want, t)}
	}
	difference := course.Difference{Reason: comparer.Exact(got, want, t)}
	if e.View != course.PathView { // in a path, result[3][1] is a place in the list and not in the maze
		difference.Cell = differingCell(got, want)
	}
	return difference
}

func canonical(e *course.Exercise, answer any) any {
	if e.Compare == course.Unordered {
		answer = value.Sorted(answer)
	}
	return value.Encode(answer, e.Signature.Output())
}
