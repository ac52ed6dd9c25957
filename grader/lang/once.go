package lang

import (
	"context"
	"sync"
)

// Once keeps the first result that is not an error, so that a cancelled search
// or a toolchain that is installed later leaves no mark.
type Once[T any] struct {
	mutex sync.Mutex
	found *T
}

// Get returns the kept result, or calls find.
func (o *Once[T]) Get(ctx context.Context, find func(context.Context) (*T, error)) (*T, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.found != nil {
		return o.found, nil
	}
	found, err := find(ctx)
	if err == nil {
		o.found = found
	}
	return found, err
}
