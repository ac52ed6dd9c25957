package grader

import (
	"context"
	"iter"
	"runtime"

	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
)

// An earlyRun is a program's run on a case, begun before that case's turn.
type earlyRun struct {
	cancel  context.CancelFunc
	done    chan struct{}
	outcome run.Outcome
	err     error
}

// TryEach tries the cases in order, for as long as the caller goes on. Meanwhile it must try no other.
func (s *Solution) TryEach(ctx context.Context, cases []course.Case) iter.Seq2[Trial, error] {
	return func(yield func(Trial, error) bool) {
		defer s.dropEarlyRuns()
		for i := range cases {
			if !yield(s.tryFirst(ctx, cases[i:])) {
				return
			}
		}
	}
}

// lookAhead starts a program on the cases that follow the first of next, as far as there
// are free slots. Each case has a process of its own, so their order cannot matter.
func (s *Solution) lookAhead(ctx context.Context, next []course.Case) {
	if !s.Exercise.Kind.IsProgram() {
		return
	}
	for i := len(s.early); i < min(len(next), runtime.GOMAXPROCS(0)); i++ {
		c, hidden := next[i], !next[0].IsExample()
		// A process whose words are shown never runs beside one that has a hidden input.
		if hidden == c.IsExample() || i > 0 && !s.grader.slots.TryAcquire(1) {
			return
		}
		ctx, cancel := context.WithCancel(ctx)
		r, call := &earlyRun{cancel: cancel, done: make(chan struct{})}, s.withLimits(c)
		s.early = append(s.early, r)
		go func() {
			defer close(r.done)
			defer cancel()
			if r.outcome, r.err = s.build.For(hidden).Call(ctx, call); i > 0 { // the first has the solution's own slot
				s.grader.slots.Release(1)
			}
		}()
	}
}

// takeEarlyRun waits for the run whose turn it is.
func (s *Solution) takeEarlyRun() (run.Outcome, error) {
	r := s.early[0]
	s.early = s.early[1:]
	<-r.done
	return r.outcome, r.err
}

// dropEarlyRuns ends those that have not had their turn, or the process that was kept for them.
func (s *Solution) dropEarlyRuns() {
	s.endReruns()
	for _, r := range s.early {
		r.cancel()
		<-r.done
	}
	s.early = nil
}
