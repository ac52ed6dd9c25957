package lang

import (
	"context"
	"sync"
	"sync/atomic"
)

// Once keeps the first result that is not an error, so that a cancelled search
// or a toolchain that is installed later leaves no mark.
type Once[T any] struct {
	mutex    sync.Mutex
	found    *T
	failure  error
	failures atomic.Int64
}

// Get returns the kept result, or calls find. Those who waited for a call that
// failed share its error, which may have taken a whole time limit to come by.
func (o *Once[T]) Get(ctx context.Context, find func(context.Context) (*T, error)) (*T, error) {
	before := o.failures.Load()
	o.mutex.Lock()
	defer o.mutex.Unlock()
	switch {
	case o.found != nil:
		return o.found, nil
	case o.failures.Load() != before:
		return nil, o.failure
	}
	found, err := find(ctx)
	if err == nil {
		o.found = found
	} else if ctx.Err() == nil {
		o.failure = err
		o.failures.Add(1)
	}
	return found, err
}
