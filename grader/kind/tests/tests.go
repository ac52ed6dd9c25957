// Package tests is the kind "tests": a solution runs under ordinary test files.
// A case's input is a run.Test, and its answer is that test's result.
package tests

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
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

// maxTests bounds the cases of a suite. They share a process, and so cost less than others.
const maxTests = 10 * course.MaxCases

// listCases returns the shown tests and then the hidden ones, each in their files' order.
// The hidden ones go into groups or, where there are none, the shown ones.
func listCases(e *course.Exercise, language string, list func(hidden bool, input []byte) ([]string, error)) (cases []course.Case, err error) {
	var skipped []string
	for _, hidden := range []bool{false, true} {
		if e.TestsFor(language, hidden) == nil {
			continue
		}
		grouped := hidden || e.ShowsAllTests(language)
		tests, dropped, err := listTests(e, grouped, func(test run.Test) ([]string, error) { return list(hidden, test.Input()) })
		if err != nil {
			return nil, err
		}
		// A suite that is shown may have been taken over as it is. One that is hidden is the author's to mend.
		for _, line := range dropped {
			place, why, _ := strings.Cut(line, ": ")
			if hidden || len(tests) == 0 {
				return nil, &course.Fault{Message: e.TestsDir(hidden) + "/" + place + ": the test cannot be run", Private: why}
			}
			skipped = append(skipped, place)
		}
		if len(cases)+len(tests) > maxTests {
			return nil, &course.Fault{Message: fmt.Sprintf("%s: more than the limit of %s", e.Dir(), text.Count(maxTests, "test")), Private: "split the exercise"}
		}
		numbers := map[string]int{}
		for i, test := range tests {
			c := course.Case{Name: fullName(test), Group: course.ExampleGroup}
			// The name of a subtest, or of a case with parameters, often holds its input and its answer.
			if function, _, _ := strings.Cut(test.Name, "["); hidden && c.Name != function {
				numbers[function]++
				c.Name = fmt.Sprintf("%s, case %d", function, numbers[function])
			}
			test.Shared, test.Last = true, i == len(tests)-1
			if grouped {
				at := slices.IndexFunc(e.Groups, func(g course.Group) bool { return matches(g.Tests, test) })
				if at < 0 {
					return nil, &course.Fault{
						Message: e.TestsPath() + ": no group has the test " + c.Name,
						Private: fmt.Sprintf(`add %q to one, or end with a group of tests = ["*"]`, fullName(test)),
					}
				}
				// What an earlier test has left in a memo would make a test of speed look free.
				c.Group, test.Shared = e.Groups[at].Name, !e.Groups[at].Speed
			}
			c.Calls = []course.Call{{Input: test.Input()}}
			cases = append(cases, c)
		}
	}
	if len(skipped) > 0 {
		cases[0].Skipped = skipped
	}
	return cases, nil
}

// listTests returns one build's tests, and what it says of those that would never run.
// A test of which a group names a subtest is replaced by its subtests.
func listTests(e *course.Exercise, grouped bool, list func(run.Test) ([]string, error)) (tests []run.Test, dropped []string, err error) {
	names, err := list(run.Test{})
	for _, name := range names {
		if line, ok := strings.CutPrefix(name, run.Dropped); ok {
			dropped = append(dropped, line)
			continue
		}
		var subtests []string
		if grouped && slices.ContainsFunc(e.Groups, func(g course.Group) bool { return splits(g.Tests, name) }) {
			if subtests, err = list(run.Test{Name: name, List: true}); err != nil {
				return nil, nil, err
			}
		}
		if len(subtests) == 0 {
			tests = append(tests, run.Test{Name: name})
		}
		for _, subtest := range subtests {
			tests = append(tests, run.Test{Name: name, Subtest: subtest, Subtests: len(subtests)})
		}
	}
	return tests, dropped, err
}

func fullName(test run.Test) string {
	if test.Subtest == "" {
		return test.Name
	}
	return test.Name + "/" + test.Subtest
}

// keepPassed leaves out the tests that skip themselves on the reference, and names them in the
// last case, with those that would never run.
// All the others have passed on it, and so must pass on a solution.
func keepPassed(e *course.Exercise, language string, solved []course.Case) (cases []course.Case, err error) {
	var skipped []string
	for _, c := range solved {
		if skipped, c.Skipped = append(skipped, c.Skipped...), nil; e.Decode(c.Last().Want.Value).Value != run.TestSkipped {
			cases = append(cases, c)
			continue
		}
		if skipped = append(skipped, c.Name); len(cases) > 0 && run.TestOf(c.Last().Input).Last {
			before := &cases[len(cases)-1].Calls[0]
			test := run.TestOf(before.Input)
			test.Last = true
			before.Input = test.Input()
		}
	}
	for _, group := range e.Groups {
		if !slices.ContainsFunc(cases, func(c course.Case) bool { return c.Group == group.Name }) {
			fault := &course.Fault{
				Message: fmt.Sprintf("%s: no %s test is in the group %q", e.TestsPath(), language, group.Name),
				Private: "put test files into the hidden folder, and patterns that match their tests' names under tests",
			}
			if len(course.InGroup(solved, group.Name)) > 0 {
				fault.Private = "all of its tests are skipped on the reference"
			}
			return nil, fault
		}
	}
	cases[len(cases)-1].Skipped = skipped
	return cases, nil
}

func compare(_ *course.Exercise, _ value.Style, got, want any) course.Difference {
	reasons := map[any]string{run.TestSkipped: "the test was skipped, which it is not on the reference"}
	if got == run.TestFailed || got != want {
		return course.Difference{Reason: cmp.Or(reasons[got], "the test failed, as it has printed below")}
	}
	return course.Difference{}
}

func show(_ *course.Exercise, _ value.Style, run course.Run) course.Shown {
	return course.Shown{Call: text.Excerpt(run.Name)}
}
