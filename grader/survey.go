package grader

import (
	"context"

	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
)

// Bounds on the cost of a survey.
const (
	surveyMishaps = 6         // lost processes
	surveySteps   = 1_500_000 // in all
)

// Survey tries the samples in order, in one fresh process, and returns a trial
// for each that it got to. It stops once going on would be costly, or once
// enough, which may be nil and hears of each trial, says so.
func (s *Solution) Survey(ctx context.Context, samples []course.Case, enough func([]Trial) bool) (trials []Trial, err error) {
	s.Restart()
	mishaps, steps := 0, int64(0)
	for _, sample := range samples {
		trial, err := s.Try(ctx, sample)
		if err != nil {
			return nil, err
		}
		trials, steps = append(trials, trial), steps+trial.Outcome.Steps
		switch {
		case trial.Verdict == Pass || trial.Verdict == Wrong:
		case trial.Verdict == Crash && !trial.Outcome.AtStart && trial.Outcome.Steps < sampleSteps/10:
			mishaps++
		case trial.Outcome.End == run.OutOfSteps:
			mishaps += surveyMishaps / 2
		default:
			mishaps = surveyMishaps
		}
		if enough != nil && enough(trials) || mishaps >= surveyMishaps || steps > surveySteps {
			break
		}
	}
	return trials, nil
}

// IsWasteful reports whether a trial took far more steps than its case calls for.
func (t Trial) IsWasteful() bool { return t.Outcome.Steps > max(1000, 10*t.Case.Steps) }
