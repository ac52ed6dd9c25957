package grader

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"example.com/etude/grader/cache"
	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
	"example.com/etude/grader/value"
)

// SampleGroup is the group of generated samples. The space keeps their draws
// apart from those of any group that an author would name.
const SampleGroup = " samples"

const (
	// sampleRules changes when samples are drawn or recorded differently.
	sampleRules = 3
	// sampleSteps is the least step limit of a sample: enough to see how a slow
	// solution grows, and little enough to try dozens of times in Python.
	sampleSteps = 200_000
	// sampleBytes bounds a sample's input and its answer, which a pack stores.
	sampleBytes = 64 << 10
)

// Samples returns inputs that a student may see, with the reference's answers
// and the known mistakes'. None of the generated ones equals a hidden input.
// The caller must not change them.
func (g *Grader) Samples(ctx context.Context, e *course.Exercise, language string) (course.Samples, error) {
	if e.Practice != nil {
		return e.Practice.Languages[language].Samples, nil
	}
	if e.Kind == course.Tests {
		return course.Samples{}, nil
	}
	key, err := g.casesKey(ctx, e, language)
	if err != nil {
		return course.Samples{}, err
	}
	attempts, err := e.Attempts()
	if err != nil {
		return course.Samples{}, err
	}
	return stored(ctx, g, &g.kept.samples, cache.Key("samples", sampleRules, key, attempts), func() (samples course.Samples, err error) {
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
		draws := 1
		if size <= 12 {
			draws = 48 / min(largest, 12)
		} else if size <= 24 || size == largest {
			draws = 2
		}
		sizes = append(sizes, slices.Repeat([]int{size}, draws)...)
		if size == largest {
			break
		}
		next := size * 7 / 5
		if size < 24 {
			next = size + 1 + size/12
		} else if size < 100 {
			next = size * 6 / 5
		}
		size = min(largest, next)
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
	sizes := sampleSizes(e)
	drawn, err := g.generateSamples(ctx, e, sizes, seen)
	// Where the size is all there is to an input, only other sizes give other inputs.
	if err == nil && len(drawn) < len(sizes)/3 {
		var others []int
		for size := range min(slices.Max(sizes), 100) {
			if !slices.Contains(sizes, size+1) {
				others = append(others, size+1)
			}
		}
		var more []course.Case
		more, err = g.generateSamples(ctx, e, others, seen)
		drawn = append(drawn, more...)
	}
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(drawn, func(a, b course.Case) int { return cmp.Or(a.Size-b.Size, len(a.Input)-len(b.Input)) })
	reference, err := g.Reference(ctx, e, language)
	if err != nil {
		return nil, err
	}
	defer reference.Close()
	if drawn, err = reference.solveSamples(ctx, drawn); err != nil {
		return nil, err
	}
	samples = append(samples, drawn...)
	for i, sample := range samples {
		if language == course.Go || language == course.Python {
			samples[i].StepLimit = StepLimit(e, sample, sampleSteps)
		}
	}
	return samples, nil
}

// isUnfit reports whether an error only means that a sample must be left out:
// an author need not have thought of every size.
func isUnfit(err error) bool {
	_, ok := errors.AsType[*CourseFault](err)
	return ok
}

// generateSamples returns the inputs that have not been seen, and adds them to
// those. No grade rests on them, so they can share a process.
func (g *Grader) generateSamples(ctx context.Context, e *course.Exercise, sizes []int, seen map[string]bool) (drawn []course.Case, err error) {
	if len(sizes) == 0 {
		return nil, nil
	}
	generator, err := g.helper(ctx, e, *e.Generator, e.Signature.Generator())
	if err != nil {
		return nil, err
	}
	session, unfit := generator.Start(), 0
	defer session.Close()
	for _, draw := range Draws(SampleGroup, sizes) {
		if draw.Size == unfit { // it may have cost a whole time limit to find that out
			continue
		}
		switch c, err := g.generateIn(ctx, session, e, draw); {
		case isUnfit(err):
			unfit = draw.Size
		case err != nil:
			return nil, err
		case len(c.Input) > sampleBytes: // and the rest are larger still
			return drawn, nil
		case !seen[string(c.Input)]:
			drawn, seen[string(c.Input)] = append(drawn, c), true
		}
	}
	return drawn, nil
}

// solveSamples returns the samples that the reference can answer. Starting
// Python costs more than most answers do, so they share a process, unless a
// fresh one shows that the reference saves steps by what it keeps.
func (r *Reference) solveSamples(ctx context.Context, drawn []course.Case) ([]course.Case, error) {
	session := r.program.Start()
	defer session.Close()
	solved, err := r.solveEach(ctx, session, drawn, false)
	if err != nil || len(solved) == 0 {
		return nil, err
	}
	last := solved[len(solved)-1:]
	alone, err := r.solveEach(ctx, session, last, true)
	if err != nil || len(alone) == 1 && alone[0].Steps == last[0].Steps {
		return solved, err
	}
	return r.solveEach(ctx, session, solved, true)
}

func (r *Reference) solveEach(ctx context.Context, session *run.Session, samples []course.Case, fresh bool) (solved []course.Case, err error) {
	output := r.Exercise.Signature.Output()
	for _, c := range samples {
		if fresh {
			session.Close()
		}
		outcome, err := callOwn(ctx, session, r.Exercise, r.file, c.Name, c.Input)
		c.Want, c.Steps, c.CPU = &course.Answer{Failed: outcome.End == run.Failed}, outcome.Steps, outcome.CPU
		reason := ""
		if err == nil && !c.Want.Failed {
			answer, misfit := value.Decode(outcome.Value, output)
			if misfit != nil || len(outcome.Value) > sampleBytes {
				continue
			}
			c.Want.Value = value.Encode(answer, output)
			reason, err = r.compare(ctx, c, c.Want.Value)
		}
		if err == nil && reason == "" {
			solved = append(solved, c)
		} else if err != nil && !isUnfit(err) {
			return nil, err
		}
	}
	return solved, nil
}
