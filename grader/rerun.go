package grader

import (
	"context"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
)

// maxDiscarded is how many runs in a used process may be for nothing, before each case gets a fresh one.
const maxDiscarded = 3

// tryFirst tries the first of next. A program's other cases then find its process still there, or
// have begun in their own. Unless they are tried next, the caller must call dropEarlyRuns.
func (s *Solution) tryFirst(ctx context.Context, next []course.Case) (Trial, error) {
	c, program := next[0], s.build.For(!next[0].IsExample())
	if program.Reset != lang.Rerun || s.discarded == maxDiscarded {
		s.lookAhead(ctx, next)
		return s.Try(ctx, c)
	}
	if s.reruns == nil {
		s.reruns = program.StartReruns()
	}
	used := s.reruns.Running()
	trial, err := s.Try(ctx, c)
	if used && ctx.Err() == nil && (err != nil || trial.Verdict != Pass) { // only a fresh process can fail a case
		s.endReruns()
		s.discarded++
		return s.tryFirst(ctx, next)
	}
	// A process whose words are shown has never had a hidden input.
	if len(next) == 1 || !c.IsExample() && next[1].IsExample() {
		s.endReruns()
	}
	return trial, err
}

func (s *Solution) endReruns() {
	if s.reruns != nil {
		s.reruns.Close()
		s.reruns = nil
	}
}
