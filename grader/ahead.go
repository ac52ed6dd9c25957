package grader

import (
	"context"
	"runtime"
	"sync"

	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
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
	g.Reserve(ctx, exercise, language)
	return nil
}

// Reserve uses an idle moment to make a cell for each process of the next grading.
func (g *Grader) Reserve(ctx context.Context, e *course.Exercise, language string) {
	// Python's processes are forked, and need none.
	if cases, err := g.Cases(ctx, e, language); err == nil && g.startsAhead(e) && language != course.Python {
		g.Runner.Sandbox.Reserve(ctx, len(cases))
	}
}

// getReady works towards the submissions' cases while they are being built, and
// returns what stops it. Whoever needs the cases meets any error again.
func (g *Grader) getReady(ctx context.Context, submissions []Submission) (stop func()) {
	var parts []part
	for _, s := range submissions {
		if key, err := g.casesKey(ctx, s.Exercise, s.Language); err == nil && s.Exercise.Practice == nil && !g.Runner.Cache.Has(key) {
			parts = append(parts, partsOf(s.Exercise, s.Language)...)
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

// startsAhead reports whether processes are started before their cases' turn. The
// cases of a program or of tests have one each. Those of other people's solutions
// wait: a class keeps the cores busy as it is.
func (g *Grader) startsAhead(e *course.Exercise) bool {
	return e.Kind != course.Function && !g.Options.Untrusted
}

// maxAhead bounds the processes of one solution, each of which may use all of
// its memory limit.
const maxAhead = 4

// trier returns a function that tries the i-th case, to be called in order. The
// next few, unless their group is abandoned, may be started meanwhile.
func (s *Solution) trier(ctx context.Context, cases []course.Case, abandoned map[string]bool) (try func(i int) (Trial, error), stop func()) {
	if !s.grader.startsAhead(s.Exercise) {
		return func(i int) (Trial, error) { return s.Try(ctx, cases[i]) }, func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	outcomes := make([]func() (run.Outcome, error), len(cases))
	try = func(i int) (Trial, error) {
		for next := i; next < min(len(cases), i+min(maxAhead, runtime.GOMAXPROCS(0)+1)); next++ {
			if c := cases[next]; outcomes[next] == nil && !abandoned[c.Group] {
				outcome := sync.OnceValues(func() (run.Outcome, error) { return s.programFor(c.Group).Call(ctx, s.call(c)) })
				outcomes[next] = outcome
				running.Go(func() { _, _ = outcome() })
			}
		}
		outcome, err := outcomes[i]()
		if err != nil {
			return Trial{}, err
		}
		return s.assess(ctx, cases[i], outcome)
	}
	return try, func() { cancel(); running.Wait() }
}
