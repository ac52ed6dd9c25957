package grader

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/value"
)

// listTests makes a case of each test that the reference's builds hold, in the
// first group with a pattern that matches its name.
func (r *Reference) listTests(ctx context.Context) (cases []course.Case, err error) {
	e := r.Exercise
	for _, hidden := range []bool{false, true} {
		if e.TestsFor(r.Language, hidden) == nil {
			continue
		}
		group := course.ExampleGroup
		if hidden {
			group = "" // until the test's name is known
		}
		outcome, err := callOwn(ctx, r.programFor(group).Start(), e, r.file, "the list of tests", value.Encode([]any{""}, e.Signature.Input()))
		if err != nil {
			return nil, err
		}
		names, _ := value.Decode(outcome.Value, e.Signature.Output())
		for name := range strings.FieldsSeq(fmt.Sprint(names)) {
			c := course.Case{Name: name, Group: group, Input: value.Encode([]any{name}, e.Signature.Input())}
			if i := slices.IndexFunc(e.Groups, func(g course.Group) bool { return matchesTest(g.Tests, name) }); hidden && i < 0 {
				return nil, &CourseFault{Message: e.TestsPath() + ": no group has the test " + name, Private: `add it to one, or end with a group of tests = ["*"]`}
			} else if hidden {
				c.Group = e.Groups[i].Name
			}
			cases = append(cases, c)
		}
	}
	slices.SortStableFunc(cases, func(a, b course.Case) int { return e.GroupIndex(a.Group) - e.GroupIndex(b.Group) })
	return cases, nil
}

// matchesTest lets a pattern name a Python test by its class, its method or both.
func matchesTest(patterns []string, name string) bool {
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
// the others must pass on it, and so must report on a solution.
func (r *Reference) keepPassed(cases []course.Case) ([]course.Case, error) {
	skip := value.Encode("skip", value.Text)
	cases = slices.DeleteFunc(cases, func(c course.Case) bool { return bytes.Equal(c.Want.Value, skip) })
	for _, group := range r.Exercise.Groups {
		if !slices.ContainsFunc(cases, func(c course.Case) bool { return c.Group == group.Name }) {
			return nil, &CourseFault{
				Message: fmt.Sprintf("%s: no %s test is in the group %q", r.Exercise.TestsPath(), r.Language, group.Name),
				Private: "put test files into the hidden folder, and patterns that match their tests' names under tests",
			}
		}
	}
	return cases, nil
}
