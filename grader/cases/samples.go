package cases

import (
	"cmp"
	"context"
	"slices"

	"example.com/etude/grader/course"
)

// SampleGroup is the group of generated samples. The space keeps their draws
// apart from those of any group that an author would name.
const SampleGroup = " samples"

const (
	// SampleSteps is the least step limit of a sample: enough to see how a slow
	// solution grows, and little enough to try dozens of times in Python.
	SampleSteps = 200_000
	// sampleBytes bounds a sample's input and its answer, which a pack stores.
	sampleBytes = 64 << 10
)

// Samples returns solved cases that a student may see: the examples, and then
// generated ones by function and rising size. None of those equals a hidden input.
func (m *Maker) Samples(ctx context.Context, e *course.Exercise, language string) ([]course.Case, error) {
	cases, err := m.Cases(ctx, e, language)
	if err != nil {
		return nil, err
	}
	reference, err := m.Reference(ctx, e, language)
	if err != nil {
		return nil, err
	}
	drawn, err := m.sampleInputs(ctx, e, cases)
	if err == nil {
		drawn, err = reference.solveSamples(ctx, drawn)
	}
	examples := course.InGroup(cases, course.ExampleGroup)
	for i, c := range examples {
		examples[i].StepLimit = e.StepLimit(language, c, SampleSteps)
	}
	return append(examples, drawn...), err
}

// Sizes returns the least and the most that a function's generator may be asked for.
func Sizes(e *course.Exercise, function int) (least, most int) {
	const unstated = 8 // small enough for a search that takes exponential time
	graded := e.GradedSizes(function)
	switch {
	case e.Generator == nil:
		return 1, 0
	case len(graded) == 0:
		return 1, unstated
	}
	return min(1, slices.Min(graded)), slices.Max(graded)
}

// sampleSizes rises from 1 to the largest size that is graded: many draws of
// the small sizes, among which a counterexample is easiest to read.
func sampleSizes(e *course.Exercise, function int) (sizes []int) {
	_, largest := Sizes(e, function)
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

// sampleInputs generates inputs that differ from those of the cases, for one
// function after another. No grade rests on them, so they can share a process.
func (m *Maker) sampleInputs(ctx context.Context, e *course.Exercise, cases []course.Case) ([]course.Case, error) {
	seen := map[string]bool{}
	for _, c := range cases {
		seen[c.Inputs()] = true
	}
	g := &generator{maker: m, exercise: e}
	defer g.close()
	var samples []course.Case
	for function := range e.Subjects() {
		drawn, err := g.drawSamples(ctx, function, seen)
		if err != nil {
			return nil, err
		}
		samples = append(samples, drawn...)
	}
	return samples, nil
}

// drawSamples returns a function's new inputs by rising size.
func (g *generator) drawSamples(ctx context.Context, function int, seen map[string]bool) ([]course.Case, error) {
	sizes := sampleSizes(g.exercise, function)
	drawn, err := g.drawUnseen(ctx, Draws(SampleGroup, function, sizes), seen)
	// Where the size is all there is to an input, only other sizes give other inputs.
	if err == nil && len(drawn) < len(sizes)/3 {
		var others []int
		for size := range min(slices.Max(sizes), 100) {
			if !slices.Contains(sizes, size+1) {
				others = append(others, size+1)
			}
		}
		var more []course.Case
		more, err = g.drawUnseen(ctx, Draws(SampleGroup, function, others), seen)
		drawn = append(drawn, more...)
	}
	slices.SortStableFunc(drawn, func(a, b course.Case) int { return cmp.Or(a.Size-b.Size, len(a.Inputs())-len(b.Inputs())) })
	return drawn, err
}

// drawUnseen returns the inputs that have not been seen, and adds them to those.
// A size on which the generator fails is left out: an author need not have
// thought of every one.
func (g *generator) drawUnseen(ctx context.Context, draws []Draw, seen map[string]bool) (drawn []course.Case, err error) {
	unfit := -1
	for _, draw := range draws {
		if draw.Size == unfit { // it may have cost a whole time limit to find that out
			continue
		}
		switch c, err := g.draw(ctx, draw); {
		case course.IsFault(err):
			unfit = draw.Size
		case err != nil:
			return nil, err
		case len(c.Inputs()) > sampleBytes: // and the rest are larger still
			return drawn, nil
		case !seen[c.Inputs()]:
			drawn, seen[c.Inputs()] = append(drawn, c), true
		}
	}
	return drawn, nil
}

// solveSamples returns the samples that the reference can answer, with their step limits.
func (r *Reference) solveSamples(ctx context.Context, samples []course.Case) (solved []course.Case, err error) {
	s := r.newSolver()
	defer s.close()
	for _, c := range samples {
		if err := s.solve(ctx, &c); err == nil && c.AnswerSize() <= sampleBytes {
			c.StepLimit = r.exercise.StepLimit(r.language, c, SampleSteps)
			solved = append(solved, c)
		} else if err != nil && !course.IsFault(err) {
			return nil, err
		}
		s.sessions.For(false).Forget()
	}
	return solved, nil
}
