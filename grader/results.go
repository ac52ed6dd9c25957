package grader

import (
	"context"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
)

// This file is the cache of results, which Options.CacheResults turns on.

// Key stands for all that decides an exercise's grade in a language, apart from
// the solution.
func (g *Grader) Key(ctx context.Context, e *course.Exercise, language string) (string, error) {
	key, err := g.Maker.Key(ctx, e, language)
	return cache.Key("grade", key, e.Stubs, g.Options.Untrusted), err
}

// resultKey is empty where no result is to be kept. Without a toolchain there is
// none, and grading tells of that.
func (g *Grader) resultKey(ctx context.Context, s Submission) string {
	if !g.Options.CacheResults {
		return ""
	}
	key, err := g.Key(ctx, s.Exercise, s.Language)
	if err != nil {
		return ""
	}
	return cache.Key(key, g.Options.Scope, s.Fingerprint(), s.Limits)
}

// withoutRunning returns a submission's result if that takes no build, and else one with no verdict.
func (g *Grader) withoutRunning(ctx context.Context, s Submission) Result {
	empty := s.EmptyResult(s.precheck())
	var result Result
	if key := g.resultKey(ctx, s); empty.Verdict != "" || key == "" || g.Options.Again || !g.Runner.Cache.Get(key, &result) {
		return empty
	}
	// As with go test, one's own failure is run again.
	if result.Verdict != Pass && !g.Options.Untrusted {
		return empty
	}
	// Somebody else may have handed in the same text.
	result.Title, result.File, result.Advice, result.Reused = empty.Title, empty.File, empty.Advice, true
	return result
}

func (g *Grader) cacheResult(ctx context.Context, s Submission, result Result) {
	if key := g.resultKey(ctx, s); key != "" && result.Verdict != Error && ctx.Err() == nil {
		g.Runner.Cache.Put(key, result)
	}
}
