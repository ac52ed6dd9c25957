package grader

import (
	"context"
	"errors"
	"slices"

	"example.com/etude/grader/cache"
	"example.com/etude/grader/course"
)

// SampleGroup is the group of generated samples. The space keeps their draws
// apart from those of any group that an author would name.
const SampleGroup = " samples"

// sampleSteps is the least step limit of a sample: enough to see how a slow
// solution grows, and little enough to try dozens of times in Python.
const sampleSteps = 200_000

// Samples returns inputs that a student may see, with the reference's answers
// and the known mistakes'. None of the generated ones equals a hidden input.
// The caller must not change them.
func (g *Grader) Samples(ctx context.Context, e *course.Exercise, language string) (course.Samples, error) {
	if e.Practice != nil {
		return e.Practice.Languages[language].Samples, nil
	}
	key, err := g.casesKey(ctx, e, language)
	if err != nil {
		return course.Samples{}, err
	}
	attempts, err := e.Attempts()
	if err != nil {
		return course.Samples{}, err
	}
	return stored(ctx, g, &g.kept.samples, cache.Key("samples", key, attempts), func() (samples course.Samples, err error) {
		if samples.Inputs, err = g.drawSamples(ctx, e, language); err == nil {
			samples.Mistakes, err = g.mistakes(ctx, e, language, attempts, samples.Inputs)
		}
		return samples, err
	})
}

// sampleSizes rises from 1 to the largest size that is graded: many draws of
// the small sizes, among which a counterexample is easiest to read.
func sampleSizes(e *course.Exercise) (sizes []int) {
	largest := 0
	for _, group := range e.Groups {
		largest = slices.Max(append([]int{largest}, group.Sizes...))
	}
	for size := 1; size <= largest; {
		if size <= 12 {
			sizes = append(sizes, slices.Repeat([]int{size}, 6)...)
		} else {
			sizes = append(sizes, size, size)
		}
		if next := max(size+1, size*7/5); size < 20 {
			size += 1 + size/12
		} else if size == largest {
			break
		} else {
			size = min(next, largest)
		}
	}
	return sizes
}

func (g *Grader) drawSamples(ctx context.Context, e *course.Exercise, language string) ([]course.Case, error) {
	cases, err := g.Cases(ctx, e, language)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	var samples []course.Case
	for _, c := range cases {
		if seen[string(c.Input)] = true; c.Group == course.ExampleGroup {
			samples = append(samples, c)
		}
	}
	// An author need not have thought of every size, so one that fails is left out.
	unless := func(err error, c *course.Case) error {
		if _, ok := errors.AsType[*CourseFault](err); ok {
			c.Input, err = nil, nil
		}
		return err
	}
	draws := Draws(SampleGroup, sampleSizes(e))
	drawn := make([]course.Case, len(draws))
	if err := Each(ctx, len(draws), func(ctx context.Context, i int) (err error) {
		drawn[i], err = g.Generate(ctx, e, draws[i])
		return unless(err, &drawn[i])
	}); err != nil {
		return nil, err
	}
	drawn = slices.DeleteFunc(drawn, func(c course.Case) bool {
		defer func() { seen[string(c.Input)] = true }()
		return c.Input == nil || seen[string(c.Input)]
	})
	reference, err := g.Reference(ctx, e, language)
	if err != nil {
		return nil, err
	}
	defer reference.Close()
	if err := Each(ctx, len(drawn), func(ctx context.Context, i int) error { return unless(reference.Solve(ctx, &drawn[i]), &drawn[i]) }); err != nil {
		return nil, err
	}
	samples = append(samples, slices.DeleteFunc(drawn, func(c course.Case) bool { return c.Input == nil })...)
	for i, sample := range samples {
		samples[i].StepLimit = StepLimit(e, sample, sampleSteps)
	}
	return samples, nil
}

// mistakes records how each wrong attempt with advice fares on the samples.
func (g *Grader) mistakes(ctx context.Context, e *course.Exercise, language string, attempts []course.Attempt, samples []course.Case) ([]course.Mistake, error) {
	var mistakes []course.Mistake
	var submissions []Submission
	for _, attempt := range attempts {
		if verdict := Verdict(attempt.Verdict); attempt.Advice != "" && (verdict == Wrong || verdict == Crash) {
			mistakes = append(mistakes, course.Mistake{Advice: attempt.Advice, Answers: map[int]string{}})
			submissions = append(submissions, FromFile(e, attempt.Files.Prefer(language)))
		}
	}
	solutions, failures := g.BuildAll(ctx, submissions, false)
	return mistakes, Each(ctx, len(solutions), func(ctx context.Context, i int) error {
		if failures[i] != nil {
			return failures[i]
		}
		defer solutions[i].Close()
		trials, err := solutions[i].Survey(ctx, samples)
		for j, trial := range trials {
			mistakes[i].Answers[j] = trial.Fingerprint()
		}
		return err
	})
}

// surveyMishaps is how many lost processes end a survey.
const surveyMishaps = 6

// Survey tries the samples in order, in one fresh process, and returns a trial
// for each that it got to. It stops early once going on would be costly.
func (s *Solution) Survey(ctx context.Context, samples []course.Case) (trials []Trial, err error) {
	s.Restart()
	mishaps := 0
	for _, sample := range samples {
		trial, err := s.Try(ctx, sample)
		if err != nil {
			return nil, err
		}
		trials = append(trials, trial)
		switch {
		case trial.Verdict == Pass || trial.Verdict == Wrong:
		case trial.Verdict == Crash && !trial.Outcome.AtStart:
			mishaps++
		case trial.Verdict == Slow && trial.Outcome.Stop == 0:
			mishaps += surveyMishaps / 2
		default:
			mishaps = surveyMishaps
		}
		if mishaps >= surveyMishaps {
			break
		}
	}
	return trials, nil
}
