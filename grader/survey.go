package grader

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/cache"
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

// Symptom is a fingerprint that also tells one sort of crash from another, in
// the same way for both languages.
func (t Trial) Symptom() string {
	if t.Verdict != Crash {
		return t.Fingerprint()
	}
	sort := slices.IndexFunc([][]string{
		{"out of range", "IndexError"}, {"nil ", "NoneType"}, {"by zero"}, {"never reach a base case"}, {"KeyError"},
	}, func(signs []string) bool {
		return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(t.Reason, sign) })
	})
	return cache.Key(t.Verdict, sort)[:12]
}

// stepsSuffix ends what is recorded of a slow attempt, whose answers are right.
const stepsSuffix = " steps"

// RecordedSteps reads one of a slow mistake's answers: how many steps it took.
func RecordedSteps(answer string) (steps int64, ok bool) {
	count, ok := strings.CutSuffix(answer, stepsSuffix)
	steps, err := strconv.ParseInt(count, 10, 64)
	return steps, ok && err == nil
}

// mistakes records how each failing attempt with advice fares on the samples.
func (g *Grader) mistakes(ctx context.Context, e *course.Exercise, language string, attempts []course.Attempt, samples []course.Case) ([]course.Mistake, error) {
	attempts = slices.DeleteFunc(slices.Clone(attempts), func(attempt course.Attempt) bool {
		return attempt.Advice == "" || !slices.Contains([]Verdict{Wrong, Crash, Slow}, Verdict(attempt.Verdict))
	})
	var submissions []Submission
	for _, attempt := range attempts {
		submissions = append(submissions, FromFile(e, attempt.Files.Prefer(language)))
	}
	solutions, failures := g.BuildAll(ctx, submissions, false)
	mistakes := make([]course.Mistake, len(attempts))
	return mistakes, Each(ctx, len(solutions), func(ctx context.Context, i int) error {
		mistakes[i] = course.Mistake{Advice: attempts[i].Advice, Answers: map[int]string{}}
		if failures[i] != nil { // an attempt's language need not be installed
			return ctx.Err()
		}
		defer solutions[i].Close()
		trials, err := solutions[i].Survey(ctx, samples, nil)
		for j, trial := range trials {
			if mistakes[i].Answers[j] = trial.Symptom(); Verdict(attempts[i].Verdict) == Slow {
				mistakes[i].Answers[j] = strconv.FormatInt(trial.Outcome.Steps, 10) + stepsSuffix
			}
		}
		return err
	})
}
