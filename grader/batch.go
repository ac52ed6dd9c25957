package grader

import (
	"context"
	"errors"
	"slices"

	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
)

// errUnbatch says that a batch's outcomes cannot be told apart, so that the solution
// must be scored from the start, one case at a time.
var errUnbatch = errors.New("the cases must be run one by one")

// runBatch runs the repeated cases that next begins with, if any, and keeps their
// outcomes for Try.
func (s *Solution) runBatch(ctx context.Context, next []course.Case) (err error) {
	first, e := next[0], s.Exercise
	if !first.Repeated || len(s.batched) > 0 || s.unbatched || !e.Kind.SharesProcess() || !s.sessions.For(true).Running() || s.Trace != nil || e.Observed().Printed {
		return nil
	}
	var calls []run.Call
	for _, c := range next {
		if !c.Repeated || c.Group != first.Group || c.Subject() != first.Subject() {
			break
		}
		calls = append(calls, s.withLimits(c))
	}
	if s.batched, err = s.sessions.For(true).CallAll(ctx, calls); err != nil {
		return err
	}
	// A pack shows what each case has printed.
	if len(s.batched) == 0 || e.Course.Pack && slices.ContainsFunc(s.batched, func(o run.Outcome) bool { return o.Printed != "" }) {
		s.Restart()
		s.unbatched = true
		return errUnbatch
	}
	return nil
}
