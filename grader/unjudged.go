package grader

import (
	"cmp"
	"context"

	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

// Run is Try for a student's own calls, which may have no known answers. Then
// any answer passes. It is never for grading.
func (s *Solution) Run(ctx context.Context, c course.Case) (t Trial, err error) {
	if c.IsSolved() {
		return s.Try(ctx, c)
	}
	t = Trial{Case: c, Verdict: Pass, solution: s}
	limited := s.withLimits(c)
	if t.Outcome, err = s.call(ctx, c, limited); err != nil {
		return t, err
	}
	t.Index = min(len(t.Outcome.Answers), len(c.Calls)-1)
	if t.Call = c.Calls[t.Index]; !t.Outcome.Answered() {
		t.classifyFailure(limited)
	}
	if t.Outcome.End == run.OutOfSteps { // there is no reference to speak of
		t.Message, t.Reason = t.Outcome.Describe(limited, int64(s.limits().Memory))
	}
	return t, nil
}

// Result writes what a trial's call returned or raised, in up to width bytes.
// It is empty if there is nothing to tell.
func (t Trial) Result(width int) string {
	e, style := t.solution.Exercise.Of(t.Call), t.solution.Lang().Style
	switch answer := t.Answer(); {
	case t.Outcome.End == run.Failed:
		return t.failure()
	case t.Outcome.End != run.Returned:
		return ""
	case answer == nil:
		return cmp.Or(t.misfit(), "a value") + ", which is of the wrong type"
	case e.Kind.ShowAnswer != nil:
		return text.Safe(text.Clip(e.Kind.ShowAnswer(answer.Value), width))
	case !e.Signature.HasResult():
		return ""
	default:
		return text.Safe(style.Format(answer.Value, e.Signature.Output(), width))
	}
}
