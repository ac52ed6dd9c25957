package grader

import (
	"context"
	"sync"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
)

// kept holds what is made once for all of a grader's work.
type kept struct {
	cases      memo[[]course.Case]
	samples    memo[course.Samples]
	agreements memo[error]

	mutex    sync.Mutex
	reasons  map[string]string // a checker's, by its input
	slots    map[string]slot   // of the course's own code, by the keys of its parts
	programs []*run.Program

	chores sync.WaitGroup // work that no verdict waits for
}

const maxReasons = 100_000

// A memo makes one value for each key, even when many ask at once.
type memo[T any] struct{ entries sync.Map }

func (m *memo[T]) get(ctx context.Context, key string, make func(context.Context) (*T, error)) (*T, error) {
	entry, _ := m.entries.LoadOrStore(key, new(lang.Once[T]))
	return entry.(*lang.Once[T]).Get(ctx, make)
}

// stored is get for a value that is also kept on disk.
func stored[T any](ctx context.Context, g *Grader, m *memo[T], key string, make func() (T, error)) (T, error) {
	made, err := m.get(ctx, key, func(context.Context) (*T, error) {
		var v T
		if g.Runner.Cache.Get(key, &v) {
			return &v, nil
		}
		v, err := make()
		if err == nil {
			g.Runner.Cache.Put(key, v)
		}
		return &v, err
	})
	if err != nil {
		return *new(T), err
	}
	return *made, nil
}

func (k *kept) reason(key string) (string, bool) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	reason, ok := k.reasons[key]
	return reason, ok
}

func (k *kept) keepReason(key, reason string) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if k.reasons == nil || len(k.reasons) == maxReasons {
		k.reasons = map[string]string{}
	}
	k.reasons[key] = reason
}

func (k *kept) keepPrograms(programs []*run.Program) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	k.programs = append(k.programs, programs...)
}

func (k *kept) close() {
	k.chores.Wait()
	for _, program := range k.programs {
		program.Close()
	}
}
