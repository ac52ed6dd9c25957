package grader

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/value"
)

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

// Fingerprint is the same for two trials of a case that go wrong in the same
// way. It is empty for one that passed. Packs store it, so it rests on the
// answer and never on etude's wording.
func (t Trial) Fingerprint() string {
	if t.Verdict == Pass {
		return ""
	}
	e, answer := t.solution.Exercise, t.Answer()
	var how any
	switch {
	case answer == nil:
		how = t.Outcome.End == run.Failed
	case e.Compare == course.Checker && t.Case.Want.Failed:
	case e.Compare == course.Checker: // its reason is the same for answers that are alike
		how, _, _ = strings.Cut(t.Reason, "\n")
	case e.Kind == course.Program:
		how = strings.Fields(answer.Value.(string))
	case e.Compare == course.Unordered:
		how = value.Encode(value.Sorted(answer.Value), e.Signature.Output())
	default:
		how = value.Encode(answer.Value, e.Signature.Output())
	}
	return cache.Key(t.Verdict, how)[:12]
}

// Symptom is a fingerprint that also tells one sort of crash from another, in
// the same way for both languages.
func (t Trial) Symptom() string {
	if t.Verdict != Crash {
		return t.Fingerprint()
	}
	sort := -1
	if t.Outcome.End == run.Faulted {
		sort = slices.Index(lang.Crashes, t.Outcome.Faults[0].Cause)
	}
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
