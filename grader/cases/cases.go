// Package cases runs a course's own code. A generator, a reference and a checker
// go in, and out come cases with their answers and limits.
package cases

import (
	"context"
	"os"
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
)

// A Maker makes cases on one seed. It is safe for concurrent use.
type Maker struct {
	Runner *run.Runner
	Seed   int64
	// Secrets are paths that no solution may read, beside the course and the cache.
	Secrets []string

	made     *sync.Map // a *lang.Once for each key
	programs *programs
	reasons  *lru.Cache[string, string]     // the checkers', by their input
	drew     func(key string, input []byte) // hears of each generated input, if it is not nil
}

// New returns a Maker, which the caller must close before the runner. A copy of
// it may be given another seed.
func New(runner *run.Runner, seed int64) Maker {
	reasons, _ := lru.New[string, string](100_000) // only a size below 1 is refused
	return Maker{Runner: runner, Seed: seed, reasons: reasons, made: &sync.Map{}, programs: &programs{built: map[string]*run.Build{}}}
}

// Close frees the course's programs.
func (m *Maker) Close() { m.programs.close() }

// Cases returns the examples and then each group's cases, with the reference's
// answers and the limits. The caller must not change them.
func (m *Maker) Cases(ctx context.Context, e *course.Exercise, language string) ([]course.Case, error) {
	if e.Practice != nil {
		return e.Practice.Languages[language].Cases, nil
	}
	key, err := m.Key(ctx, e, language)
	if err != nil {
		return nil, err
	}
	return Cached(ctx, m, key, func() ([]course.Case, error) {
		reference, err := m.Reference(ctx, e, language)
		if err != nil {
			return nil, err
		}
		var cases []course.Case
		if e.Kind.ListCases != nil {
			cases, err = e.Kind.ListCases(e, language, func(hidden bool, input []byte) ([]string, error) { return reference.list(ctx, hidden, input) })
		} else {
			cases, err = m.inputs(ctx, e)
		}
		if err == nil {
			cases, err = reference.Solve(ctx, cases...)
		}
		if err != nil || e.Kind.KeepCases == nil {
			return cases, err
		}
		return e.Kind.KeepCases(e, language, cases)
	})
}

// inputs returns the written and the generated cases, yet to be solved.
func (m *Maker) inputs(ctx context.Context, e *course.Exercise) ([]course.Case, error) {
	cases := slices.Clone(e.Examples)
	for _, group := range e.Groups {
		drawn, err := m.Generate(ctx, e, Draws(group.Name, group.Function, group.Sizes)...)
		if err != nil {
			return nil, err
		}
		for i := range drawn {
			drawn[i].Repeated = group.Repeat > 1
		}
		cases = slices.Concat(cases, group.Cases, drawn)
	}
	return cases, nil
}

// Key stands for all that decides an exercise's cases in a language: its files,
// the seed, etude itself, and every toolchain that takes part.
func (m *Maker) Key(ctx context.Context, e *course.Exercise, language string) (string, error) {
	toolchain, err := m.Runner.Builder(e.Course.Lang(language)).Toolchain(ctx)
	parts := []any{"cases", ownStamp(), e.Digest, m.Seed, language, toolchain.Digest}
	if err == nil {
		var packages lang.Installed
		packages, err = m.Packages(ctx, e, language)
		parts = append(parts, packages.Digest)
	}
	for _, p := range partsOf(e, language) {
		other, _ := m.Runner.Builder(e.Course.Lang(p.file.Language)).Toolchain(ctx) // running it tells of one that is lacking
		packages, _ := m.Packages(ctx, e, p.file.Language)
		parts = append(parts, other.Digest, packages.Digest)
	}
	return cache.Key(parts...), err
}

// ownStamp changes when etude itself is replaced.
var ownStamp = sync.OnceValue(func() string {
	self, _ := os.Executable()
	return disk.Stamp(self)
})

// Cached returns what make returns, and keeps it under the key: in memory, and in
// the cache on disk. An error is not kept.
func Cached[T any](ctx context.Context, m *Maker, key string, make func() (T, error)) (T, error) {
	return once(ctx, m, key, func() (v T, err error) {
		if m.Runner.Cache.Get(key, &v) {
			return v, nil
		}
		if v, err = make(); err == nil {
			m.Runner.Cache.Put(key, v)
		}
		return v, err
	})
}

// once is Cached in memory alone. It makes one value even when many ask at once.
func once[T any](ctx context.Context, m *Maker, key string, make func() (T, error)) (none T, _ error) {
	entry, _ := m.made.LoadOrStore(key, new(lang.Once[T]))
	made, err := entry.(*lang.Once[T]).Get(ctx, func(context.Context) (*T, error) {
		v, err := make()
		return &v, err
	})
	if err != nil {
		return none, err
	}
	return *made, nil
}
