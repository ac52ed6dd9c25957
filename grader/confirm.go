package grader

import (
	"context"

	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
)

// isDoubtful reports whether the machine, or another solution, could have caused the failure.
func (t Trial) isDoubtful() bool {
	return t.Verdict == Memory || t.Verdict == Output || t.Verdict == Crash && (t.Outcome.AtStart || t.Outcome.End != run.Faulted)
}

func (s Submission) errorResult(err error) Result {
	result := s.EmptyResult(Error, err.Error())
	result.doubtful = !course.IsFault(err)
	return result
}

// confirm charges a doubtful failure to a student only once it is shown to be theirs:
// the solution fails again with nothing running beside it, and the course's own code works.
func (g *Grader) confirm(ctx context.Context, s Submission, result Result) Result {
	if !result.doubtful {
		// What looks like the course's fault may be that of a toolchain which it has named.
		if result.Verdict == Error && !s.Lang().Full {
			if err := g.checkStub(ctx, s.Exercise, s.Language); err != nil {
				return s.errorResult(err)
			}
		}
		return result
	}
	if g.slots.Acquire(ctx, g.slotCount) != nil {
		return result
	}
	defer g.slots.Release(g.slotCount)
	if result.Verdict == Error {
		g.Rebuild()
	}
	g.Runner.Sandbox.Wait()
	solution, err := g.Build(ctx, s)
	if err == nil {
		result, err = solution.grade(ctx)
		solution.Close()
	}
	if err == nil && result.doubtful {
		err = g.CheckMachine(ctx, s.Exercise, s.Language)
	}
	if err != nil {
		return s.errorResult(err)
	}
	return result
}
