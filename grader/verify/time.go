package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/authoring"
	"example.com/etude/grader/text"
)

// checkReferenceTime comes before the other checks, since they run the
// references many times over.
func (v *verifier) checkReferenceTime(ctx context.Context) error {
	for _, l := range v.languages {
		reference := l.candidates[0]
		share := func(c course.Case) float64 {
			clock, _ := v.e.Limits.Clock(l.Language, course.Case{})
			return max(float64(c.Steps)/float64(max(1, reference.allowedSteps(course.Case{}))), float64(c.CPU)/float64(clock))
		}
		if slowest := slices.MaxFunc(l.seeds[0], func(a, b course.Case) int { return cmp.Compare(share(a), share(b)) }); margin*share(slowest) > 1 {
			slowest.CPU = 0
			err := reference.reportOverTime(ctx, slowest, authoring.CaseName(slowest), margin*share(slowest) > 1)
			v.problem("%s %s", reference.Entry().Path, reference.problem)
			return err
		}
	}
	return nil
}

// reportOverTime tells of a right solution that comes too near the time limit on a case,
// by its steps or else by the clock. It looks for smaller sizes on which it does not.
func (c *candidate) reportOverTime(ctx context.Context, slow course.Case, where string, bySteps bool) error {
	e, limit := c.Exercise, time.Duration(c.Exercise.Limits.Time).String()
	if clock, _ := e.Limits.Clock(c.in.Language, course.Case{}); bySteps {
		limit += " (" + text.Count(c.allowedSteps(course.Case{}), "step") + ")"
	} else if c.in.Counted() {
		limit += fmt.Sprintf(" (asleep, or %s in work that takes no steps)", clock)
	}
	remedy := "Make that input smaller, or raise limits.time."
	for _, by := range []float64{0.3, 0.1, 0.03, 0.01} {
		if !c.v.isGenerated(slow) {
			break
		}
		group := e.GroupOf(slow)
		group.Sizes = scaleSizes(group.Sizes, by)
		if quick, err := c.isQuick(ctx, group); err != nil && !course.IsFault(err) {
			return err
		} else if quick {
			remedy = fmt.Sprintf("Raise limits.time, or give that group in %s:\nsizes = %s", e.TestsPath(), course.TOML(authoring.WrittenSizes(group)))
			break
		}
	}
	c.problem = fmt.Sprintf("uses over a third of the time limit of %s on %s\n%s", limit, where, remedy)
	return nil
}

// isQuick reports whether it passes a group in half of the time that it may take, so
// that a proposal holds on other seeds too.
func (c *candidate) isQuick(ctx context.Context, group course.Group) (bool, error) {
	cases, err := c.v.drawGroup(ctx, c.in, 0, group)
	if err != nil {
		return false, err
	}
	for i := range cases {
		cases[i].Steps, cases[i].CPU, cases[i].StepLimit = 0, 0, 0
	}
	defer func() { c.Limits = course.Limits{} }()
	c.Limits = c.Exercise.Limits
	c.Limits.Time /= 2 * margin
	failure, err := authoring.FirstFailure(ctx, c.Solution, cases)
	return failure == nil && err == nil, err
}
