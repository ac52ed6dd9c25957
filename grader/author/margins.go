package author

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/text"
)

// margin is the factor by which known solutions must clear a limit, on either
// side, so that unknown ones like them fall on the same side.
const margin = 3

// scaleLimits returns the limits multiplied. Those that
// belong to a case are left to scaleCases.
func scaleLimits(e *course.Exercise, by float64) course.Limits {
	scaled := e.Limits
	scaled.Time = course.Duration(float64(scaled.Time) * by)
	scaled.Memory = course.Size(float64(scaled.Memory) * by)
	scaled.Output = course.Size(float64(scaled.Output) * by)
	return scaled
}

func scaleCases(cases []course.Case, by float64) []course.Case {
	cases = slices.Clone(cases)
	for i, c := range cases {
		// A slow reference raises the time limit. A slow attempt must be stopped
		// even so, and a right one must not rely on it.
		if cases[i].CPU = 0; by >= 1 {
			cases[i].CPU = time.Duration(float64(c.CPU) * by)
		}
		if c.StepLimit > 0 {
			cases[i].StepLimit = max(1, int64(float64(c.StepLimit)*by))
		}
	}
	return cases
}

// loosely returns the first failure under thrice the steps and the time.
func (en *entrant) loosely(ctx context.Context, cases []course.Case, saw func(course.Case, int64)) (*grader.Trial, error) {
	defer func() { en.Limits = course.Limits{} }()
	en.Limits = scaleLimits(en.Exercise, margin)
	return tryScaled(ctx, en.Solution, cases, margin, saw)
}

// tryScaled is firstFailure with the cases' limits multiplied. It tells of the
// steps that each case took.
func tryScaled(ctx context.Context, s *grader.Solution, cases []course.Case, by float64, saw func(course.Case, int64)) (*grader.Trial, error) {
	defer s.Restart()
	for i, c := range scaleCases(cases, by) {
		trial, err := s.Try(ctx, c)
		if err != nil {
			return nil, err
		}
		if trial.Case = cases[i]; trial.Outcome.End == run.OutOfSteps {
			trial.Outcome.Steps = c.StepLimit
		}
		if saw(cases[i], trial.Outcome.Steps); trial.Verdict != grader.Pass {
			return &trial, nil
		}
	}
	return nil, nil
}

// use notes in the table how much of a step limit was used.
func (x *examination) use(c course.Case, steps int64) {
	if c.StepLimit > 0 {
		cell := &x.row.Cells[x.e.GroupIndex(c.Group)]
		cell.Share = max(cell.Share, float64(steps)/float64(c.StepLimit))
	}
}

// blame notes which kind of limit a trial ran into.
func (x *examination) blame(trial *grader.Trial) {
	if trial.Outcome.End == run.OutOfSteps {
		x.retune = trial.Case.Group
	}
	x.timed = x.timed || trial.Outcome.Stop == sandbox.CPU || trial.Outcome.Stop == sandbox.Asleep
}

// checkMargins holds a right solution, on every seed, well within the limits of
// the groups that it wins and well past those of the groups that it loses.
func (x *examination) checkMargins(ctx context.Context, roomy bool) error {
	for i, group := range x.e.Groups {
		if x.row.Cells[i].Verdict != grader.Slow {
			continue
		}
		if err := x.checkLost(ctx, group); err != nil || x.found != "" {
			return err
		}
	}
	for round, cases := range x.rounds {
		won := slices.DeleteFunc(slices.Clone(cases), func(c course.Case) bool {
			return round == 0 && roomy || c.Group != course.ExampleGroup && x.row.Cells[x.e.GroupIndex(c.Group)].Verdict != grader.Pass
		})
		if err := x.checkWon(ctx, round, won); err != nil || x.found != "" {
			return err
		}
	}
	return nil
}

func (x *examination) checkWon(ctx context.Context, round int, cases []course.Case) error {
	tight, err := tryScaled(ctx, x.tight, cases, 1.0/margin, x.use)
	if tight == nil {
		return err
	}
	x.blame(tight)
	failure, err := tryScaled(ctx, x.Solution, cases, 1, x.use)
	if err != nil {
		return err
	}
	if failure != nil {
		x.found = fmt.Sprintf("gets %q%s%s", failure.Verdict, x.onSeed(round), describe(failure, x.Entry().Path))
		return nil
	}
	limits, where := x.e.Limits, caseName(tight.Case)+x.onSeed(round)
	switch {
	case tight.Outcome.End == run.OutOfSteps:
		x.found = fmt.Sprintf("uses over a third of the limit of %s on %s", text.Count(tight.Case.StepLimit, "step"), where)
	case tight.Verdict == grader.Slow:
		x.found, err = x.overTime(ctx, x.reference, x.Solution, tight.Case, round)
	case tight.Verdict == grader.Output:
		x.found = fmt.Sprintf("prints over a third of the limit of %s on %s\nRaise limits.output.", text.Bytes(int64(limits.Output)), where)
	case tight.Verdict == grader.Wrong:
		x.found, x.timed = "is right on one run and wrong on another"+describe(tight, x.Entry().Path), true
	default:
		x.found = fmt.Sprintf("fails on %s with a third of the %s of memory (%s)\nMake that input smaller, or raise limits.memory.",
			where, text.Bytes(int64(limits.Memory)), tight.Reason)
	}
	return err
}

func (x *examination) checkLost(ctx context.Context, group course.Group) error {
	for round := range x.rounds {
		if round > 0 && len(course.InGroup(x.rounds[round], group.Name)) == 0 {
			continue
		}
		most := 0.0
		trial, err := x.loosely(ctx, course.InGroup(x.wholeRound(round), group.Name), func(c course.Case, steps int64) {
			if c.StepLimit > 0 {
				most = max(most, float64(steps)/float64(c.StepLimit))
			}
		})
		if err != nil {
			return err
		}
		cell := &x.row.Cells[x.e.GroupIndex(group.Name)]
		switch {
		case trial == nil && most > 0:
			cell.Share, x.retune = most, group.Name
			x.found = fmt.Sprintf("needs only %.1f times the step limit in the group %q%s; a slow attempt must need %d times", most, group.Name, x.onSeed(round), margin)
		case trial == nil:
			x.timed = true
			x.found = fmt.Sprintf("passes the group %q%s with %d times the time limit, so a faster machine may let it pass\n"+
				"Make the inputs larger, or lower limits.time.", group.Name, x.onSeed(round), margin)
		case trial.Verdict == grader.Wrong:
			x.found = "is not only slow but wrong" + x.onSeed(round) + describe(trial, x.Entry().Path)
		case trial.Outcome.End != run.OutOfSteps: // each further seed would take seconds
			cell.Share = 0
			return nil
		default:
			cell.Share = margin
		}
		if x.found != "" || !x.isGenerated(trial.Case) { // no seed changes a written case
			return nil
		}
	}
	return nil
}
