// Package calls is the kind "function": a solution is called with arguments, and
// returns values.
package calls

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	ReadTyped:   readTyped,
	WriteTyped:  writeTyped,
	Authoring:   authoring,
}

func signature(s *course.Spec) (*value.Declarations, error) {
	if s.SignatureText == "" {
		return nil, errors.New(`signature is missing; add one such as signature = "Add(a int, b int) int"`)
	}
	declared, err := value.ParseDeclarations(s.SignatureText, s.Types)
	if err != nil {
		return nil, err
	}
	return declared, cmp.Or(checkAnswers(s, declared), checkView(s, declared))
}

// checkAnswers makes sure that the functions give something to grade, and what the spec speaks of.
func checkAnswers(s *course.Spec, declared *value.Declarations) error {
	some := func(is func(*value.Signature) bool) bool { return slices.ContainsFunc(declared.Functions, is) }
	observed := s.Observed()
	answers := func(f *value.Signature) bool {
		return f.HasResult() || s.MayFail(f) || observed.Printed || observed.Arguments && len(f.Params) > 0
	}
	for _, f := range declared.Functions {
		if !answers(f) && (declared.Class == "" || !some(answers)) {
			return course.NoAnswerError{Name: cmp.Or(declared.Class, f.Name)}
		}
	}
	switch {
	case some((*value.Signature).HasNumpy) && !slices.Contains(s.Packages, "numpy"):
		return errors.New("packages must list numpy, since the signature has an ndarray")
	case len(s.Raises) > 0 && !some(s.MayFail):
		return errors.New("raises: in a Go signature only a function whose last result is an error may raise; add one")
	case s.Compare == course.Unordered && !some(func(f *value.Signature) bool { return f.Output().Kind == value.Slice }):
		return fmt.Errorf(`compare: "unordered" needs a function with one result that is a slice, not %s; use a checker`, declared.Functions[0].Output())
	}
	return nil
}

func checkView(s *course.Spec, declared *value.Declarations) error {
	signature, grid, paths := declared.Functions[0], "[][]int", []string{"[][]int"}
	if declared.Python {
		grid, paths = "list[list[int]]", []string{"list[list[int]]", "list[tuple[int, int]]"}
	}
	takesGrid := len(signature.Params) > 0 && signature.Params[0].Type.String() == grid
	switch {
	case s.View != course.CallsView && len(declared.Functions) > 1:
		return fmt.Errorf("view: %q needs a signature of one function", s.View)
	case s.View != course.CallsView && !takesGrid:
		return fmt.Errorf("view: %q needs a first parameter of type %s", s.View, grid)
	case s.View == course.PathView && !slices.Contains(paths, signature.Output().String()):
		return fmt.Errorf("view: %q needs a result of type %s", s.View, strings.Join(paths, " or "))
	}
	return nil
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
	answer = value.Canonical(answer, e.Signature.Output())
	if e.Compare == course.Unordered {
		answer = value.Sorted(answer)
	}
	return value.Encode(answer, e.Signature.Output())
}
