package grader

import (
	"context"
	"slices"

	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/parallel"
)

// Grade grades one person's submissions. A fault of etude, the machine or the
// course is a result with the verdict Error; the only error is the context's.
func (g *Grader) Grade(ctx context.Context, submissions ...Submission) (Report, error) {
	submissions, leftOut := g.Options.allowed(submissions)
	results := make([]Result, len(submissions))
	var pending []Submission
	var targets []*Result
	for i, s := range submissions {
		if results[i] = g.withoutRunning(ctx, s); results[i].Verdict == "" {
			pending, targets = append(pending, s), append(targets, &results[i])
		}
	}
	for i, result := range g.gradeAll(ctx, pending) {
		*targets[i] = g.confirm(ctx, pending[i], result)
		g.cacheResult(ctx, pending[i], *targets[i])
	}
	report := NewReport(g.Course.Pack, results...)
	report.LeftOut = leftOut
	return report, ctx.Err()
}

// gradeAll builds the submissions together, and then grades each.
func (g *Grader) gradeAll(ctx context.Context, submissions []Submission) []Result {
	results := make([]Result, len(submissions))
	if len(submissions) == 0 || g.slots.Acquire(ctx, 1) != nil {
		return results
	}
	solutions, failures := g.BuildAll(ctx, submissions)
	g.Preload(ctx, g.casesNeeded(solutions))
	g.slots.Release(1)
	_ = parallel.Each(ctx, len(results), func(ctx context.Context, i int) error {
		err := failures[i]
		if err == nil {
			if err = g.slots.Acquire(ctx, 1); err == nil {
				defer g.slots.Release(1)
				results[i], err = solutions[i].grade(ctx)
			}
			solutions[i].Close()
		}
		if err != nil {
			results[i] = submissions[i].errorResult(err)
		}
		return nil
	})
	return results
}

// grade gets the solved cases, and scores the solution on them.
func (s *Solution) grade(ctx context.Context) (Result, error) {
	if s.isRejected() {
		return s.explainUnbuilt(ctx)
	}
	solved, err := s.grader.Cases(ctx, s.Exercise, s.Language)
	if err == nil && s.grader.Options.Untrusted { // the grade counts, and nobody may have run verify
		err = s.grader.CheckAgreement(ctx, s.Exercise, s.Language)
	}
	if err != nil {
		return Result{}, err
	}
	trials, err := s.tryAll(ctx, solved)
	if err != nil {
		return Result{}, err
	}
	result, err := s.score(ctx, trials)
	if find := s.grader.Options.FindMistakes; find != nil && result.Verdict != Pass && len(result.Cases) > 0 {
		result.Mistakes = find(ctx, s.grader, s.Submission, slices.DeleteFunc(trials, func(t Trial) bool { return t.Verdict == Skipped }))
	}
	if s.grader.Options.Reveal == RevealNothing {
		result.Cases = foldRepeats(result.Cases, solved)
	}
	return result, err
}

// casesNeeded returns the languages in which grade will ask for each exercise's cases.
func (g *Grader) casesNeeded(solutions []*Solution) map[*course.Exercise][]string {
	needed := map[*course.Exercise][]string{}
	for _, s := range solutions {
		if s == nil || s.isRejected() {
			continue
		}
		if needed[s.Exercise] = append(needed[s.Exercise], s.Language); g.Options.Untrusted {
			needed[s.Exercise] = append(needed[s.Exercise], cases.Compared(s.Exercise, s.Language)...)
		}
	}
	return needed
}
