// Package parallel spreads work over the cores.
package parallel

import (
	"context"
	"iter"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each calls do for every index below n, on all cores, and returns the first error.
func Each(ctx context.Context, n int, do func(ctx context.Context, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() error { return do(ctx, i) })
	}
	return group.Wait()
}

// Share is Each for work that is cheaper in a run, such as calls of one process.
// It starts a worker for each core, and these take the indexes as they get to them.
func Share(ctx context.Context, n int, work func(ctx context.Context, mine iter.Seq[int]) error) error {
	var taken atomic.Int64
	mine := func(yield func(int) bool) {
		for {
			if i := int(taken.Add(1)) - 1; i >= n || !yield(i) {
				return
			}
		}
	}
	return Each(ctx, min(n, runtime.GOMAXPROCS(0)), func(ctx context.Context, _ int) error { return work(ctx, mine) })
}
