package grader

import (
	"cmp"
	"context"
	"slices"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
)

// SampleGroup is the group of generated samples. The space keeps their draws
// apart from those of any group that an author would name.
const SampleGroup = " samples"

const (
	// sampleRules changes when samples are drawn or recorded differently.
	sampleRules = 4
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
	reference, err := g.Reference(ctx, e, language)
	if err != nil {
		return nil, err
	}
	defer reference.Close()
	drawn, err := g.sampleInputs(ctx, e, cases)
	if err != nil {
		return nil, err
	}
	if drawn, err = reference.solveSamples(ctx, drawn); err != nil {
		return nil, err
	}
	samples := slices.Concat(course.InGroup(cases, course.ExampleGroup), drawn)
	for i, sample := range samples {
		if course.IsCounted(language) {
			samples[i].StepLimit = StepLimit(e, sample, sampleSteps)
		}
	}
	return samples, nil
}

// sampleInputs generates inputs that differ from those of the cases, by rising
// size. No grade rests on them, so they can share a process.
func (g *Grader) sampleInputs(ctx context.Context, e *course.Exercise, cases []course.Case) ([]course.Case, error) {
	seen := map[string]bool{}
	for _, c := range cases {
		seen[string(c.Input)] = true
	}
	maker := &generator{grader: g, exercise: e}
	defer maker.close()
	sizes := sampleSizes(e)
	drawn, err := maker.drawUnseen(ctx, sizes, seen)
	// Where the size is all there is to an input, only other sizes give other inputs.
	if err == nil && len(drawn) < len(sizes)/3 {
		var others []int
		for size := range min(slices.Max(sizes), 100) {
			if !slices.Contains(sizes, size+1) {
				others = append(others, size+1)
			}
		}
		var more []course.Case
		more, err = maker.drawUnseen(ctx, others, seen)
		drawn = append(drawn, more...)
	}
	slices.SortStableFunc(drawn, func(a, b course.Case) int { return cmp.Or(a.Size-b.Size, len(a.Input)-len(b.Input)) })
	return drawn, err
}

// drawUnseen returns the inputs that have not been seen, and adds them to those.
// A size on which the generator fails is left out: an author need not have
// thought of every one.
func (m *generator) drawUnseen(ctx context.Context, sizes []int, seen map[string]bool) (drawn []course.Case, err error) {
	unfit := 0
	for _, draw := range Draws(SampleGroup, sizes) {
		if draw.Size == unfit { // it may have cost a whole time limit to find that out
			continue
		}
		switch c, err := m.draw(ctx, draw); {
		case IsCourseFault(err):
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
	solved, err := r.solveEach(ctx, drawn, false)
	if err != nil || len(solved) == 0 || r.Exercise.Kind == course.Program { // whose cases never share a process
		return solved, err
	}
	last := solved[len(solved)-1:]
	alone, err := r.solveEach(ctx, last, true)
	if err != nil || len(alone) == 1 && alone[0].Steps == last[0].Steps {
		return solved, err
	}
	return r.solveEach(ctx, solved, true)
}

func (r *Reference) solveEach(ctx context.Context, samples []course.Case, fresh bool) (solved []course.Case, err error) {
	for _, c := range samples {
		if fresh {
			r.Restart()
		}
		if err := r.answer(ctx, &c); err == nil && len(c.Want.Value) <= sampleBytes {
			solved = append(solved, c)
		} else if err != nil && !IsCourseFault(err) {
			return nil, err
		}
	}
	return solved, nil
}
