package grader

import (
	"context"
	"runtime"
	"sync"

	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
)

// maxAhead bounds the processes of one solution, each of which may use all of
// its memory limit.
const maxAhead = 4

// trier returns a function that tries the i-th case, to be called in order. The
// cases of a program or of tests have a process each, so the next few, unless
// their group is abandoned, are started meanwhile. Those of other people's
// solutions are not: a class keeps the cores busy as it is.
func (s *Solution) trier(ctx context.Context, cases []course.Case, abandoned map[string]bool) (try func(i int) (Trial, error), stop func()) {
	if s.Exercise.Kind == course.Function || s.grader.Options.Untrusted {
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
