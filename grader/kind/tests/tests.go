// Package tests is the kind "tests": a solution runs under ordinary test files.
// A case's input is a test's name, and its answer is "pass", "fail" or "skip".
package tests

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// Kind describes it.
var Kind = &course.Kind{
	Name:         "tests",
	Comparisons:  []course.Comparison{course.Exact},
	Signature:    course.FixedSignature("Test(name string) string"),
	GroupKeys:    []string{"tests"},
	DefaultGroup: &course.WrittenGroup{Name: "tests", Points: new(10 * course.Point), Tests: []string{"*"}},
	ListCases:    listCases,
	KeepCases:    keepPassed,
	Mode:         lang.RunTests,
	Forgeable:    true,
	Compare:      compare,
	ShowInput:    func(*course.Exercise, value.Style, []any, int) string { return "" },
	Show:         show,
	Authoring:    authoring,
}

// listCases puts each hidden test in the first group with a pattern that matches its name.
func listCases(e *course.Exercise, language string, list func(hidden bool) ([]string, error)) (cases []course.Case, err error) {
	for _, hidden := range []bool{false, true} {
		if e.TestsFor(language, hidden) == nil {
			continue
		}
		names, err := list(hidden)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			c := course.Case{Name: name, Group: course.ExampleGroup, Calls: []course.Call{{Input: value.Encode([]any{name}, e.Signature.Input())}}}
			if i := slices.IndexFunc(e.Groups, func(g course.Group) bool { return matches(g.Tests, name) }); hidden && i < 0 {
				return nil, &course.Fault{Message: e.TestsPath() + ": no group has the test " + name, Private: `add it to one, or end with a group of tests = ["*"]`}
			} else if hidden {
				c.Group = e.Groups[i].Name
			}
			cases = append(cases, c)
		}
	}
	slices.SortStableFunc(cases, func(a, b course.Case) int { return e.GroupIndex(a.Group) - e.GroupIndex(b.Group) })
	return cases, nil
}

// matches lets a pattern name a test of a class by the class, the method or both.
func matches(patterns []string, name string) bool {
	for _, pattern := range patterns {
		for _, part := range append(strings.Split(name, "."), name) {
			if matched, _ := path.Match(pattern, part); matched {
				return true
			}
		}
	}
	return false
}

// keepPassed leaves out the tests that skip themselves on the reference. All
// the others have passed on it, and so must pass on a solution.
func keepPassed(e *course.Exercise, language string, cases []course.Case) ([]course.Case, error) {
	skip := value.Encode("skip", value.Text)
	cases = slices.DeleteFunc(cases, func(c course.Case) bool { return bytes.Equal(c.Last().Want.Value, skip) })
	for _, group := range e.Groups {
		if len(course.InGroup(cases, group.Name)) == 0 {
			return nil, &course.Fault{
				Message: fmt.Sprintf("%s: no %s test is in the group %q", e.TestsPath(), language, group.Name),
				Private: "put test files into the hidden folder, and patterns that match their tests' names under tests",
			}
		}
	}
	return cases, nil
}

func compare(_ *course.Exercise, _ value.Style, got, want any) course.Difference {
	if got == "fail" || got != want {
		return course.Difference{Reason: "the test failed, as it has printed below"}
	}
	return course.Difference{}
}

func show(_ *course.Exercise, _ value.Style, run course.Run) course.Shown {
	return course.Shown{Call: text.Excerpt(run.Name)}
}
