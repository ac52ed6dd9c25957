package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/authoring"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

// margin is the factor by which known solutions must clear a limit, on either
// side, so that unknown ones like them fall on the same side.
const margin = 3

func scaleLimits(limits course.Limits, by float64) course.Limits {
	limits.Time = course.Duration(float64(limits.Time) * by)
	limits.Memory = course.Size(float64(limits.Memory) * by)
	limits.Output = course.Size(float64(limits.Output) * by)
	return limits
}

// scaleCases multiplies the limits that belong to a case.
func scaleCases(cases []course.Case, by float64) []course.Case {
	cases = slices.Clone(cases)
	for i, c := range cases {
		// A slow reference raises the time limit. A slow attempt must be stopped
		// even so, and a right one must not rely on it.
		if cases[i].CPU, cases[i].Steps = 0, 0; by >= 1 {
			cases[i].CPU, cases[i].Steps = time.Duration(float64(c.CPU)*by), int64(float64(c.Steps)*by)
		}
		if c.StepLimit > 0 {
			cases[i].StepLimit = max(1, int64(float64(c.StepLimit)*by))
		}
	}
	return cases
}

// tryScaled returns the first failure with the limits multiplied by 1/margin, 1 or margin.
// It tells of the steps that each case took.
func (c *candidate) tryScaled(ctx context.Context, cases []course.Case, by float64, saw func(course.Case, int64)) (*grader.Trial, error) {
	s := c.Tight // whose memory limit is built in
	if by >= 1 {
		s, c.Limits = c.Solution, scaleLimits(c.Exercise.Limits, by)
		defer func() { c.Limits = course.Limits{} }()
	}
	defer s.Restart()
	for i, scaled := range scaleCases(cases, by) {
		trial, err := s.Try(ctx, scaled)
		if err != nil {
			return nil, err
		}
		if trial.Case = cases[i]; trial.Outcome.End == run.OutOfSteps {
			trial.Outcome.Steps = int64(by * float64(c.allowedSteps(cases[i])))
		}
		if saw(cases[i], trial.Outcome.Steps); trial.Verdict != grader.Pass {
			return &trial, nil
		}
	}
	return nil, nil
}

// allowedSteps returns the lower of a case's step limit and its ceiling, or 0 if steps are not counted.
func (c *candidate) allowedSteps(solved course.Case) int64 {
	ceiling := c.Exercise.Limits.Ceiling(c.in.Language, solved)
	return min(ceiling, cmp.Or(solved.StepLimit, ceiling))
}

// hitStepLimit reports whether a speed group's limit ended a trial, and not the ceiling.
func (c *candidate) hitStepLimit(t *grader.Trial) bool {
	return t.Outcome.End == run.OutOfSteps && t.Case.StepLimit > 0 && t.Case.StepLimit <= c.allowedSteps(course.Case{})
}

// recordSteps notes in the table how much of a speed group's limit was used.
func (c *candidate) recordSteps(solved course.Case, steps int64) {
	if cell := c.cell(solved.Group); solved.StepLimit > 0 {
		cell.Share = max(cell.Share, float64(steps)/float64(c.allowedSteps(solved)))
	}
}

// checkMargins holds a right solution, on every seed, well within the limits of
// the groups that it wins and well past those of the groups that it loses.
func (c *candidate) checkMargins(ctx context.Context, hasRoomOnFirstSeed bool) error {
	for _, group := range c.Exercise.Groups {
		if c.cell(group.Name).Verdict != grader.Slow {
			continue
		}
		if err := c.checkLost(ctx, group); err != nil || c.problem != "" {
			return err
		}
	}
	for n, cases := range c.in.fresh {
		if n == 0 && hasRoomOnFirstSeed {
			continue
		}
		won := lists.Filter(cases, func(solved course.Case) bool {
			// With no speed group to keep the large inputs apart, an example may be one.
			mayBeSlow := solved.IsExample() && c.Want == grader.Slow && !c.Exercise.HasSpeedGroup()
			return c.cell(solved.Group).Verdict == grader.Pass && !mayBeSlow
		})
		if err := c.checkWon(ctx, n, won); err != nil || c.problem != "" {
			return err
		}
	}
	return nil
}

func (c *candidate) checkWon(ctx context.Context, seed int, cases []course.Case) error {
	tight, err := c.tryScaled(ctx, cases, 1.0/margin, c.recordSteps)
	if tight == nil {
		return err
	} else if c.hitStepLimit(tight) {
		c.retune = tight.Case.Group
	}
	failure, err := c.tryScaled(ctx, cases, 1, c.recordSteps)
	switch limits, where := c.Exercise.Limits, authoring.CaseName(tight.Case)+c.v.onSeed(seed); {
	case failure != nil:
		c.problem = fmt.Sprintf("gets %q%s%s", failure.Verdict, c.v.onSeed(seed), c.describe(failure))
	case err != nil:
	case c.hitStepLimit(tight):
		c.problem = fmt.Sprintf("uses over a third of the limit of %s on %s", text.Count(tight.Case.StepLimit, "step"), where)
	case tight.Verdict == grader.Slow:
		err = c.reportOverTime(ctx, tight.Case, where, tight.Outcome.End == run.OutOfSteps)
	case tight.Verdict == grader.Output:
		c.problem = fmt.Sprintf("prints over a third of the limit of %s on %s\nRaise limits.output.", text.Bytes(int64(limits.Output)), where)
	case tight.Verdict == grader.Wrong:
		c.problem = "is right on one run and wrong on another" + c.describe(tight)
	default:
		c.problem = fmt.Sprintf("fails on %s with a third of the %s of memory (%s)\nMake that input smaller, or raise limits.memory.",
			where, text.Bytes(int64(limits.Memory)), tight.Reason)
	}
	return err
}

func (c *candidate) checkLost(ctx context.Context, group course.Group) error {
	for n, cases := range c.in.seeds {
		if len(course.InGroup(c.in.fresh[n], group.Name)) == 0 {
			continue
		}
		most, cell := 0.0, c.cell(group.Name)
		trial, err := c.tryScaled(ctx, course.InGroup(cases, group.Name), margin, func(solved course.Case, steps int64) {
			most = max(most, float64(steps)/float64(max(1, c.allowedSteps(solved))))
		})
		switch cell.Share = 0; {
		case err != nil:
			return err
		case trial == nil && most >= 1 || trial == nil && group.Speed && c.Exercise.LimitsSteps(c.Language):
			c.problem = fmt.Sprintf("needs only %.1f times the step limit in the group %q%s; a slow attempt must need %d times", most, group.Name, c.v.onSeed(n), margin)
			if cell.Share = most; group.Speed {
				c.retune = group.Name
			}
		case trial == nil:
			c.problem = fmt.Sprintf("passes the group %q%s with %d times the time limit, so a faster machine may let it pass\n"+
				"Make the inputs larger, or lower limits.time.", group.Name, c.v.onSeed(n), margin)
		case trial.Verdict == grader.Wrong:
			c.problem = "is not only slow but wrong" + c.v.onSeed(n) + c.describe(trial)
		case trial.Outcome.End == run.OutOfSteps:
			cell.Share = margin
		}
		// No seed changes a written case, and past any other limit each further seed would take seconds.
		if c.problem != "" || !c.v.isGenerated(trial.Case) || !c.hitStepLimit(trial) {
			break
		}
	}
	return nil
}
