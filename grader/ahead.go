package grader

import (
	"context"

	"example.com/etude/grader/course"
)

// This file starts early what a verdict would otherwise wait for.

// Prepare does ahead of time what the first grading of an exercise would have to.
func (g *Grader) Prepare(ctx context.Context, exercise *course.Exercise, language string) error {
	if _, err := g.Cases(ctx, exercise, language); err != nil {
		return err
	}
	stub, err := g.Build(ctx, FromFile(exercise, exercise.Stubs.Prefer(language)), false)
	if err != nil {
		return err
	}
	stub.program.Warm()
	stub.Close()
	return nil
}

// getReady works towards the submissions' cases while they are being built, and
// returns what stops it. Whoever needs the cases meets any error again.
func (g *Grader) getReady(ctx context.Context, submissions []Submission) (stop func()) {
	var parts []part
	for _, s := range submissions {
		if key, err := g.casesKey(ctx, s.Exercise, s.Language); err != nil || s.Exercise.Practice != nil || g.Runner.Cache.Has(key) {
			continue
		}
		if parts = append(parts, partsOf(s.Exercise, s.Language)...); g.Options.Untrusted { // which checks that the references agree
			parts = append(parts, partsOf(s.Exercise, course.Go)...)
		}
	}
	g.kept.plan(parts...)
	ctx, stop = context.WithCancel(ctx)
	g.kept.chores.Go(func() {
		for _, s := range submissions {
			_, _ = g.Cases(ctx, s.Exercise, s.Language)
		}
	})
	return stop
}
