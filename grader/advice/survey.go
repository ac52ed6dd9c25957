package advice

import (
	"context"

	"example.com/etude/grader"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
)

// Bounds on the cost of a survey.
const (
	surveyLosses = 6         // lost processes
	surveySteps  = 1_500_000 // in all
)

// Survey tries the samples in order, in one fresh process, and returns a trial
// for each that it got to. It stops once going on would be costly, or once
// enough, which may be nil and hears of each trial, says so.
func Survey(ctx context.Context, s *grader.Solution, samples []course.Case, enough func([]grader.Trial) bool) (trials []grader.Trial, err error) {
	s.Restart()
	lost, steps := 0, int64(0)
	for trial, err := range s.TryEach(ctx, samples) {
		if err != nil {
			return nil, err
		}
		trials, steps = append(trials, trial), steps+trial.Outcome.Steps
		switch {
		case trial.Verdict == grader.Pass || trial.Verdict == grader.Wrong:
		case trial.Verdict == grader.Crash && !trial.Outcome.AtStart && trial.Outcome.Steps < cases.SampleSteps/10:
			lost++
		case trial.Outcome.End == run.OutOfSteps:
			lost += surveyLosses / 2
		default:
			lost = surveyLosses
		}
		if enough != nil && enough(trials) || lost >= surveyLosses || steps > surveySteps {
			break
		}
	}
	return trials, nil
}

// IsWasteful reports whether a trial took far more steps than its case calls for.
func IsWasteful(t grader.Trial) bool { return t.Outcome.Steps > max(1000, 10*t.Case.Steps) }
