package advice

import (
	"context"
	"slices"
	"strconv"

	"example.com/etude/grader"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/parallel"
)

// Samples returns inputs that a student may see, with the reference's answers and the
// known mistakes'. The caller must not change them.
func Samples(ctx context.Context, g *grader.Grader, e *course.Exercise, language string) (course.Samples, error) {
	if e.Practice != nil {
		return e.Practice.Languages[language].Samples, nil
	} else if !e.Kind.HasInputs() {
		return course.Samples{}, nil
	}
	key, err := g.Maker.Key(ctx, e, language)
	if err != nil {
		return course.Samples{}, err
	}
	attempts, err := e.Attempts()
	if err != nil {
		return course.Samples{}, err
	}
	return cases.Cached(ctx, &g.Maker, cache.Key("samples", key, attempts), func() (samples course.Samples, err error) {
		if samples.Inputs, err = g.Samples(ctx, e, language); err == nil {
			samples.Mistakes, err = recordMistakes(ctx, g, e, language, attempts, samples.Inputs)
		}
		return samples, err
	})
}

// recordMistakes records how each failing attempt with advice fares on the samples.
func recordMistakes(ctx context.Context, g *grader.Grader, e *course.Exercise, language string, attempts []course.Attempt, samples []course.Case) ([]course.Mistake, error) {
	attempts = slices.DeleteFunc(slices.Clone(attempts), func(attempt course.Attempt) bool {
		return attempt.Advice == "" || !slices.Contains([]grader.Verdict{grader.Wrong, grader.Crash, grader.Slow}, grader.Verdict(attempt.Verdict))
	})
	var submissions []grader.Submission
	for _, attempt := range attempts {
		submissions = append(submissions, grader.FromFile(e, attempt.Files.Prefer(language)))
	}
	solutions, failures := g.BuildAll(ctx, submissions)
	mistakes := make([]course.Mistake, len(attempts))
	return mistakes, parallel.Each(ctx, len(solutions), func(ctx context.Context, i int) error {
		mistakes[i] = course.Mistake{Advice: attempts[i].Advice, Answers: map[int]string{}}
		if failures[i] != nil { // an attempt's language need not be installed
			return ctx.Err()
		}
		defer solutions[i].Close()
		for function := range e.Subjects() {
			var places []int
			for j, sample := range samples {
				if sample.Subject() == function {
					places = append(places, j)
				}
			}
			trials, err := Survey(ctx, solutions[i], samplesOf(course.Samples{Inputs: samples}, function).Inputs, nil)
			if err != nil {
				return err
			}
			for j, trial := range trials {
				if mistakes[i].Answers[places[j]] = Symptom(e, trial); isSlow(grader.Verdict(attempts[i].Verdict)) {
					mistakes[i].Answers[places[j]] = strconv.FormatInt(trial.Outcome.Steps, 10) + stepsSuffix
				}
			}
		}
		return nil
	})
}
