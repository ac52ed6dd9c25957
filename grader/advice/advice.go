// Package advice turns a failure into an explanation.
//
// It runs after grading, and works on samples: inputs that a student may see.
// Each kind of finding has a file, and says nothing where its evidence is thin.
package advice

import (
	"context"
	"errors"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/parallel"
)

// IsDue reports whether Explain has anything to look into.
func IsDue(s grader.Submission, r grader.Result) bool {
	return needsAdvice(r) && s.Exercise.Kind.HasInputs()
}

// Explain returns what can be said about why a submission got its result. The
// list is never nil, and is empty for a solution that passed or never ran.
func Explain(ctx context.Context, g *grader.Grader, s grader.Submission, r grader.Result) ([]grader.Advice, error) {
	found := []grader.Advice{}
	if !IsDue(s, r) {
		return found, nil
	}
	samples, err := Samples(ctx, g, s.Exercise, s.Language)
	var solution *grader.Solution
	if err == nil {
		solution, err = g.Build(ctx, brief(s))
	}
	if err == nil {
		defer solution.Close()
		for _, st := range studies(g, solution, r, samples) {
			var more []grader.Advice
			more, err = st.findings(ctx)
			if found = append(found, st.introduce(more)...); err != nil {
				break
			}
		}
	}
	// The grade stands even if a checker cannot cope with an answer to a sample.
	if course.IsFault(err) || errors.Is(err, context.DeadlineExceeded) {
		err = ctx.Err()
	}
	return found, err
}

// Attach adds advice to each result of a report that was made from the submissions.
func Attach(ctx context.Context, g *grader.Grader, submissions []grader.Submission, report *grader.Report) error {
	byID := map[string]grader.Submission{}
	for _, s := range submissions {
		byID[s.Exercise.ID] = s
	}
	failures := make([]error, len(report.Exercises))
	_ = parallel.Each(ctx, len(failures), func(ctx context.Context, i int) error {
		result := &report.Exercises[i]
		found, err := Explain(ctx, g, byID[result.ID], *result)
		result.Advice, failures[i] = append(result.Advice, found...), err
		return nil // one failure must not cost the others their advice
	})
	return errors.Join(failures...)
}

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

// Early looks for a loop that never ends. It needs no result, and so can be called
// once a grading has stalled, long before that runs out of steps.
func Early(ctx context.Context, g *grader.Grader, s grader.Submission) ([]grader.Advice, error) {
	if !s.Exercise.Kind.HasInputs() {
		return nil, nil
	}
	samples, err := Samples(ctx, g, s.Exercise, s.Language)
	if err != nil {
		return nil, err
	}
	traced, err := buildTraced(ctx, g, brief(s))
	if traced == nil {
		return nil, err
	}
	defer traced.Close()
	st := &study{grader: g, solution: traced, traced: func() (*grader.Solution, error) { return traced, nil }}
	traced.Retrace(grader.Trace{Costs: cases.SampleSteps / costSamples})
	trials, err := Survey(ctx, traced, samples.Inputs, func(trials []grader.Trial) bool { return last(trials).Verdict == grader.Slow })
	if err != nil || len(trials) == 0 {
		return nil, err
	}
	return st.endless(ctx, last(trials), readProfile(last(trials).Outcome.Trace))
}

// Prepare does ahead of time what the first advice on an exercise would have to.
func Prepare(ctx context.Context, g *grader.Grader, e *course.Exercise, language string) error {
	if !e.Kind.HasInputs() {
		return nil
	}
	if _, err := Samples(ctx, g, e, language); err != nil {
		return err
	}
	if _, err := g.SmallSamples(ctx, e, language); err != nil {
		return err
	}
	traced, err := buildTraced(ctx, g, grader.FromFile(e, e.Stubs.Prefer(language)))
	if traced != nil {
		traced.Close()
	}
	return err
}

// brief returns the submission with a time limit that suits small inputs.
func brief(s grader.Submission) grader.Submission {
	s.Limits = s.Exercise.Limits
	s.Limits.Time = min(s.Limits.Time, course.Duration(trialTime))
	return s
}
