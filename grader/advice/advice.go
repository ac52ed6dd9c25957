// Package advice turns a failure into an explanation.
//
// It runs after grading, and works on samples: inputs that a student may see.
package advice

import (
	"context"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
)

// Explain returns what can be said about why a submission got its result. The
// list is never nil, and is empty for a solution that passed or never ran.
func Explain(ctx context.Context, g *grader.Grader, s grader.Submission, r grader.Result) ([]grader.Advice, error) {
	found := []grader.Advice{}
	if failure := r.FirstFailure(); failure == nil || failure.Detail != nil || s.Exercise.Kind == course.Tests {
		return found, nil
	}
	samples, err := g.Samples(ctx, s.Exercise, s.Language)
	if err != nil {
		return found, err
	}
	solution, err := g.Build(ctx, s, false)
	if err != nil {
		return found, err
	}
	defer solution.Close()
	trials, err := solution.Survey(ctx, samples.Inputs)
	if i := slices.IndexFunc(trials, func(t grader.Trial) bool { return t.Verdict == grader.Wrong || t.Verdict == grader.Crash }); i >= 0 {
		found = append(found, grader.Advice{Kind: grader.Counterexample, Text: "Here is a small input on which it fails.", Detail: trials[i].Detail()})
	}
	return found, err
}

// Attach adds advice to each result of a report that was made from the submissions.
func Attach(ctx context.Context, g *grader.Grader, submissions []grader.Submission, report *grader.Report) error {
	return grader.Each(ctx, len(report.Exercises), func(ctx context.Context, i int) (err error) {
		result := &report.Exercises[i]
		if j := slices.IndexFunc(submissions, func(s grader.Submission) bool { return s.Exercise.ID == result.ID }); j >= 0 {
			result.Advice, err = Explain(ctx, g, submissions[j], *result)
		}
		return err
	})
}
