package run

import (
	"context"
	"sync"
	"sync/atomic"

	"example.com/etude/grader/sandbox"
)

// A forker is worth its own start only after this many plain ones: a single
// check needs a process, and perhaps another for a checker or for advice.
const plainStarts = 2

// forkers starts interpreters by forking, where the system allows.
type forkers struct {
	starts atomic.Int64
	mutex  sync.Mutex
	// There is one for each interpreter and set of packages. It is nil where there can be none.
	byKey map[string]*sandbox.Forker
}

// Warm starts the program's compiler ahead of need, or its interpreter where that can be forked.
func (p *Program) Warm(ctx context.Context) {
	p.runner.spare.want()
	if p.Built.Warm != nil {
		p.Built.Warm(ctx)
	}
	p.runner.forkers.starts.Add(plainStarts)
	if p.Boot != nil {
		p.runner.forkers.start(p)
	}
}

func (f *forkers) start(p *Program) *sandbox.Forker {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if _, tried := f.byKey[p.Boot.Key]; !tried {
		if f.byKey == nil {
			f.byKey = map[string]*sandbox.Forker{}
		}
		f.byKey[p.Boot.Key], _ = p.runner.Sandbox.NewForker(p.Command, frame(p.Boot.Code))
	}
	return f.byKey[p.Boot.Key]
}

func (f *forkers) close() {
	for _, forker := range f.byKey {
		if forker != nil {
			forker.Close()
		}
	}
}
