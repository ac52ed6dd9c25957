package author

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
)

// checkReferenceTime comes before the other checks, since they run the
// references many times over.
func (v *verifier) checkReferenceTime(ctx context.Context) error {
	for _, b := range v.benches {
		slowest := slices.MaxFunc(b.rounds[0], func(a, b course.Case) int { return cmp.Compare(a.CPU, b.CPU) })
		if margin*slowest.CPU > time.Duration(v.e.Limits.Time) {
			complaint, err := v.overTime(ctx, b.reference, b.entrants[0].Solution, slowest, 0)
			v.problem("%s %s", b.entrants[0].Entry().Path, complaint)
			v.timed = true
			return err
		}
	}
	return nil
}

// overTime complains of a right solution that takes too long on a case, with
// smaller sizes on which it does not, if there are any.
func (v *verifier) overTime(ctx context.Context, reference *cases.Reference, s *grader.Solution, c course.Case, round int) (string, error) {
	complaint := fmt.Sprintf("uses over a third of the time limit of %s on %s%s\n", time.Duration(v.e.Limits.Time), caseName(c), v.onSeed(round))
	const byHand = "Make that input smaller, or raise limits.time."
	if !v.isGenerated(c) {
		return complaint + byHand, nil
	}
	for _, by := range []float64{0.3, 0.1, 0.03, 0.01} {
		group := v.e.Groups[v.e.GroupIndex(c.Group)]
		group.Sizes = scaleSizes(group.Sizes, by)
		cases, err := drawSolved(ctx, v.g, v.e, reference, draws(group))
		if err != nil {
			return complaint, err
		}
		if quick, err := v.isQuick(ctx, s, cases); err != nil || quick && len(cases) == len(group.Sizes) {
			return fmt.Sprintf("%sRaise limits.time, or give that group in %s:\nsizes = %s", complaint, v.e.TestsPath(), quote(group.Sizes)), err
		}
	}
	return complaint + byHand, nil
}

// isQuick reports whether a solution takes half of the time that it may, so that
// a proposal holds on other seeds too.
func (v *verifier) isQuick(ctx context.Context, s *grader.Solution, cases []course.Case) (bool, error) {
	defer s.Restart()
	for _, c := range cases {
		if trial, err := s.Try(ctx, c); err != nil || 2*margin*trial.Outcome.CPU > time.Duration(v.e.Limits.Time) {
			return false, err
		}
	}
	return true, nil
}
