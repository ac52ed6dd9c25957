package grader

import (
	"context"
	"os"
	"slices"
	"sync"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/disk"
)

// rules changes when etude draws, counts or limits differently, so that what
// was cached under the old rules is not used.
const rules = 1

// Key stands for all that decides an exercise's grade in a language, apart from
// the solution.
func (g *Grader) Key(ctx context.Context, e *course.Exercise, language string) (string, error) {
	key, err := g.casesKey(ctx, e, language)
	return cache.Key(key, e.Stubs, ownStamp()), err
}

// ownStamp changes when etude itself is replaced.
var ownStamp = sync.OnceValue(func() string {
	self, _ := os.Executable() // with no path there is no stamp, and the rules alone count
	return disk.Stamp(self)
})

func (g *Grader) casesKey(ctx context.Context, e *course.Exercise, language string) (string, error) {
	toolchain, err := g.Runner.Builder(g.Course.Lang(language)).Toolchain(ctx)
	return cache.Key("cases", rules, e.Digest, g.Seed, language, toolchain.Digest), err
}

// Cases returns the examples and then each group's cases, with the reference's
// answers and the limits. The caller must not change them.
func (g *Grader) Cases(ctx context.Context, e *course.Exercise, language string) ([]course.Case, error) {
	if e.Practice != nil {
		return e.Practice.Languages[language].Cases, nil
	}
	key, err := g.casesKey(ctx, e, language)
	if err != nil {
		return nil, err
	}
	return stored(ctx, g, &g.kept.cases, key, func() ([]course.Case, error) {
		reference, err := g.Reference(ctx, e, language)
		if err != nil {
			return nil, err
		}
		defer reference.Close()
		var cases []course.Case
		if e.Kind == course.Tests {
			cases, err = reference.listTests(ctx)
		} else {
			cases, err = g.inputs(ctx, e)
		}
		if err == nil {
			cases, err = reference.SolveAll(ctx, cases)
		}
		if err != nil || e.Kind != course.Tests {
			return cases, err
		}
		return reference.keepPassed(cases)
	})
}

func (g *Grader) inputs(ctx context.Context, e *course.Exercise) ([]course.Case, error) {
	cases := slices.Clone(e.Examples)
	for _, group := range e.Groups {
		drawn, err := g.GenerateAll(ctx, e, Draws(group.Name, group.Sizes))
		if err != nil {
			return nil, err
		}
		cases = slices.Concat(cases, group.Cases, drawn)
	}
	return cases, nil
}
