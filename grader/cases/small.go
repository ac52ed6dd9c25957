package cases

import (
	"context"
	"maps"
	"slices"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
)

// smallGroup is the group of small samples, as SampleGroup is that of the others.
const smallGroup = " small"

// Bounds on the small samples of one function, which a pack stores.
const (
	smallSizes = 6
	smallDraws = 24 // at each size; a quarter of that where each takes a process
	smallBytes = 8 << 10
)

// SmallSamples returns further solved cases that a student may see: the empty inputs that
// the graded cases show to be legal, and many of the smallest that the generator makes.
// The caller must not change them.
func (m *Maker) SmallSamples(ctx context.Context, e *course.Exercise, language string) ([]course.Case, error) {
	if e.Practice != nil {
		return e.Practice.Languages[language].Small, nil
	} else if !e.Kind.HasInputs() {
		return nil, nil
	}
	key, err := m.Key(ctx, e, language)
	if err != nil {
		return nil, err
	}
	return Cached(ctx, m, cache.Key("small samples", key), func() ([]course.Case, error) {
		graded, err := m.Cases(ctx, e, language)
		if err != nil {
			return nil, err
		}
		small, err := m.smallInputs(ctx, e, graded)
		if err != nil || len(small) == 0 || len(e.References) == 0 {
			return nil, err
		}
		reference, err := m.Reference(ctx, e, language)
		if err != nil {
			return nil, err
		}
		return reference.solveSamples(ctx, small)
	})
}

func (m *Maker) smallInputs(ctx context.Context, e *course.Exercise, graded []course.Case) (small []course.Case, err error) {
	g, seen := &generator{maker: m, exercise: e}, map[string]bool{}
	defer g.close()
	for _, example := range e.Examples {
		seen[example.Inputs()] = true
	}
	for function := range e.Subjects() {
		empty, err := g.emptyInputs(ctx, function, graded, seen)
		if err != nil {
			return nil, err
		}
		drawn, err := g.drawSmall(ctx, function, seen)
		if err != nil {
			return nil, err
		}
		small = slices.Concat(small, empty, drawn)
	}
	return slices.DeleteFunc(small, m.withheld(e, graded, true)), nil
}

// emptyInputs returns inputs whose arguments are empty as those of a graded case are: the
// case itself if it is no secret, and otherwise what the generator makes at size 0.
func (g *generator) emptyInputs(ctx context.Context, function int, graded []course.Case, seen map[string]bool) (empty []course.Case, err error) {
	e, reached := g.exercise, map[string]bool{}
	for _, c := range graded {
		if c.Subject() != function || len(c.Inputs()) > smallBytes || emptyArguments(e, c) == "" {
			continue
		}
		marks, shown := emptyArguments(e, c), isGuessable(e, c)
		if reached[marks] = reached[marks] || shown; shown && !seen[c.Inputs()] {
			empty, seen[c.Inputs()] = append(empty, course.Case{Name: "empty", Group: smallGroup, Calls: unsolved(c.Calls)}), true
		}
	}
	isWanted := func(marks string) bool { done, legal := reached[marks]; return legal && !done }
	if e.Generator == nil || !slices.ContainsFunc(slices.Collect(maps.Keys(reached)), isWanted) {
		return empty, nil
	}
	drawn, err := g.drawUnseen(ctx, Draws(smallGroup, function, make([]int, smallDraws/4)), seen)
	return append(empty, slices.DeleteFunc(drawn, func(c course.Case) bool { return !isWanted(emptyArguments(e, c)) })...), err
}

// unsolved returns calls without their answers.
func unsolved(calls []course.Call) []course.Call {
	calls = slices.Clone(calls)
	for i := range calls {
		calls[i].Want = nil
	}
	return calls
}

func (g *generator) drawSmall(ctx context.Context, function int, seen map[string]bool) (small []course.Case, err error) {
	draws, room := smallDraws, smallBytes
	if !g.exercise.Kind.SharesProcess() {
		draws /= 4
	}
	least, most := Sizes(g.exercise, function)
	for size := least; size <= min(most, smallSizes); size++ {
		drawn, err := g.drawUnseen(ctx, Draws(smallGroup, function, slices.Repeat([]int{size}, draws)), seen)
		if err != nil {
			return nil, err
		}
		for _, c := range drawn {
			if room -= len(c.Inputs()); room < 0 {
				return small, nil
			}
			small = append(small, c)
		}
	}
	return small, nil
}
