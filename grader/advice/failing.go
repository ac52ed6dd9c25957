package advice

import (
	"context"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
)

// FailingCase grades a solution, and returns an input that the student may see and
// on which it fails: the counterexample, or else an example. It is nil if there is none.
func FailingCase(ctx context.Context, g *grader.Grader, s grader.Submission) (*course.Case, error) {
	graded, err := g.Grade(ctx, s)
	if err != nil {
		return nil, err
	}
	result := graded.Exercises[0]
	found, err := Explain(ctx, g, s, result)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(found, func(a grader.Advice) bool { return a.Kind == grader.Counterexample && a.Case != nil }); i >= 0 {
		return found[i].Case, nil
	}
	solved, err := g.Cases(ctx, s.Exercise, s.Language)
	for _, example := range course.InGroup(solved, course.ExampleGroup) {
		if slices.ContainsFunc(result.Cases, func(c grader.CaseResult) bool {
			return c.Group == example.Group && c.Name == example.Name && c.Failed() && c.Verdict != grader.Todo
		}) {
			return &example, nil
		}
	}
	return nil, err
}
