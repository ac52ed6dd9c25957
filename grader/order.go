package grader

import (
	"context"
	"runtime"
	"sync"
	"time"

	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
)

// A solution's cases are judged in order. This file lets some of them run before
// their turn, in just the processes that they would have had.

const (
	// maxAhead bounds the processes of one solution, each of which may use all of
	// its memory limit.
	maxAhead = 4
	// stuckTime is far more than a case takes, unless it never ends.
	stuckTime = 200 * time.Millisecond
)

// A caller runs the i-th of some cases. It is called in order, for those that are
// not skipped.
type caller func(i int) (run.Outcome, error)

// caller returns the one that suits the solution, and what ends its processes.
// Other people's solutions take turns: a class keeps the cores busy as it is.
func (s *Solution) caller(ctx context.Context, cases []course.Case, abandoned map[string]bool) (call caller, stop func()) {
	if s.grader.Options.Untrusted {
		return func(i int) (run.Outcome, error) { return s.inTurn(ctx, cases[i]) }, func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	stop = func() { cancel(); running.Wait() }
	if s.Exercise.Kind == course.Function {
		return s.scouting(ctx, &running, cases), stop
	}
	return s.overlapping(ctx, &running, cases, abandoned), stop
}

// overlapping is for programs and tests, whose cases have a process each. It
// starts the next few meanwhile.
func (s *Solution) overlapping(ctx context.Context, running *sync.WaitGroup, cases []course.Case, abandoned map[string]bool) caller {
	outcomes := make([]func() (run.Outcome, error), len(cases))
	return func(i int) (run.Outcome, error) {
		for next := i; next < min(len(cases), i+min(maxAhead, runtime.GOMAXPROCS(0)+1)); next++ {
			if c := cases[next]; outcomes[next] == nil && !abandoned[c.Group] {
				outcome := sync.OnceValues(func() (run.Outcome, error) { return s.programFor(c.Group).Call(ctx, s.call(c)) })
				outcomes[next] = outcome
				running.Go(func() { _, _ = outcome() })
			}
		}
		return outcomes[i]()
	}
}

// scouting is for functions, whose cases share a process. When a case seems never
// to end, the next groups are likely to get a fresh one, and are started in theirs.
// So an endless loop costs the time limit once, and not once for each group.
func (s *Solution) scouting(ctx context.Context, running *sync.WaitGroup, cases []course.Case) caller {
	scouts := map[int]*scout{} // by the index of their group's first case
	var taken []run.Outcome    // from a scout, and not yet handed on
	lost := false
	return func(i int) (outcome run.Outcome, err error) {
		if sc := scouts[i]; sc != nil && lost {
			if s.session, taken, err = sc.join(ctx); err != nil {
				return outcome, err
			}
		}
		if len(taken) > 0 {
			outcome, taken = taken[0], taken[1:]
		} else {
			outcome, err = s.callWatching(ctx, cases[i], func() {
				for _, first := range nextGroups(cases, i) {
					if scouts[first] == nil {
						scouts[first] = s.sendScout(ctx, running, course.InGroup(cases, cases[first].Group))
					}
				}
			})
		}
		lost = !outcome.Answered()
		return outcome, err
	}
}

// callWatching runs a case, and calls stuck if that takes long.
func (s *Solution) callWatching(ctx context.Context, c course.Case, stuck func()) (run.Outcome, error) {
	told := make(chan struct{})
	timer := time.AfterFunc(stuckTime, func() {
		defer close(told)
		stuck()
	})
	outcome, err := s.inTurn(ctx, c)
	if !timer.Stop() {
		<-told
	}
	return outcome, err
}

// nextGroups returns where the few groups after that of the i-th case begin.
func nextGroups(cases []course.Case, i int) (firsts []int) {
	for i++; i < len(cases) && len(firsts) < maxAhead-1; i++ {
		if cases[i].Group != cases[i-1].Group {
			firsts = append(firsts, i)
		}
	}
	return firsts
}

// A scout runs a group's cases in a fresh process, for as long as that lasts.
type scout struct {
	session  *run.Session
	outcomes []run.Outcome
	err      error
	joined   chan struct{}
}

func (s *Solution) sendScout(ctx context.Context, running *sync.WaitGroup, cases []course.Case) *scout {
	sc := &scout{session: s.program.Start(), joined: make(chan struct{})}
	running.Go(func() {
		for _, c := range cases {
			var outcome run.Outcome
			outcome, sc.err = sc.session.Call(ctx, s.call(c))
			if sc.outcomes = append(sc.outcomes, outcome); sc.err != nil || !outcome.Answered() {
				break
			}
		}
		select {
		case sc.joined <- struct{}{}:
		case <-ctx.Done():
			sc.session.Close()
		}
	})
	return sc
}

// join waits for the scout, and takes over its process.
func (sc *scout) join(ctx context.Context) (*run.Session, []run.Outcome, error) {
	select {
	case <-sc.joined:
		return sc.session, sc.outcomes, sc.err
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	}
}
