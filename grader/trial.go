package grader

import (
	"context"
	"fmt"
	"time"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// A Trial is one run of a solution on one case, judged.
type Trial struct {
	Case    course.Case
	Outcome run.Outcome
	Verdict Verdict
	// Message is in etude's words alone, and so may be shown for a hidden case.
	Message string
	// Reason says more, and may hold the case's values and the solution's words.
	Reason string

	solution *Solution
}

// referenceShare is the most of the time limit that the reference may need. On
// a slower machine the limit rises to keep it so.
const referenceShare = 5

// Try runs the solution on a case, in the process of the trials before it.
func (s *Solution) Try(ctx context.Context, c course.Case) (Trial, error) {
	outcome, err := s.inTurn(ctx, c)
	if err != nil {
		return Trial{}, err
	}
	return s.assess(ctx, c, outcome)
}

// inTurn runs a case in the process of those before it.
func (s *Solution) inTurn(ctx context.Context, c course.Case) (run.Outcome, error) {
	return s.sessionFor(c).Call(ctx, s.call(c))
}

// call returns a case with its limits.
func (s *Solution) call(c course.Case) run.Call {
	limits := s.Exercise.Limits
	return run.Call{
		Input: c.Input, Steps: c.StepLimit, Time: max(time.Duration(limits.Time), referenceShare*c.CPU), Output: int64(limits.Output),
		Result: min(value.MaxBytes, max(64<<10, int64(limits.Output), 4*int64(len(c.Want.Value)))),
	}
}

func (s *Solution) assess(ctx context.Context, c course.Case, outcome run.Outcome) (_ Trial, err error) {
	t := Trial{Case: c, Outcome: outcome, Verdict: Pass, solution: s}
	if outcome.Answered() {
		t.Reason, err = s.Judge(ctx, c, course.Answer{Value: outcome.Value, Failed: outcome.End == run.Failed})
		if t.Reason != "" {
			t.Verdict, t.Message = Wrong, "the answer is wrong"
		}
		if t.Reason != "" && s.program.ReadsInput {
			t.Message = "there is nothing on standard input: this exercise passes its input as arguments"
			t.Reason += "\n" + t.Message
		}
		return t, err
	}
	t.Verdict, t.Message, t.Reason = mishap(outcome, s.call(c), s.Exercise.Limits.Memory)
	if outcome.End == run.OutOfSteps {
		t.Message += "; the reference needs " + text.Number(c.Steps)
		t.Reason = t.Message
	} else if outcome.Stop == sandbox.CPU && s.Exercise.Kind == course.Tests { // which gets no advice to say so
		t.Reason += "; look for a loop that never ends"
	}
	return t, nil
}

// mishap sorts a call that gave no answer.
func mishap(o run.Outcome, call run.Call, memory course.Size) (verdict Verdict, message, reason string) {
	outOfMemory := "it needs more than the limit of " + text.Bytes(int64(memory)) + " of memory"
	limit := call.Time.Round(time.Millisecond)
	switch {
	case o.End == run.OutOfSteps:
		verdict, message = Slow, "stopped after "+text.Count(call.Steps, "step")
	case o.End == run.Huge:
		verdict, message = Output, "the result is far larger than a right one"
	case o.End == run.Cyclic:
		verdict, message = Wrong, "the result holds itself, or is nested deeper than "+text.Count(value.MaxDepth, "level")
	case o.End == run.Exited:
		return Crash, "it ended without an answer", "it ended without an answer (" + o.Text + ")"
	case o.End == run.Faulted:
		switch fault := o.Faults[0]; fault.Cause {
		case lang.OutOfMemory:
			verdict, message = Memory, outOfMemory
		case lang.Unwritten:
			verdict, message = Todo, "it reached a part that is not implemented yet"
		case lang.Unbuilt:
			return Build, "it could not be loaded", fault.Text
		default:
			return Crash, "it crashed", fault.Text
		}
	case o.Stop == sandbox.CPU:
		verdict, message = Slow, fmt.Sprintf("stopped at the limit of %s of CPU time", limit)
	case o.Stop == sandbox.Asleep:
		verdict, message = Slow, fmt.Sprintf("stopped at the wall limit: it slept or waited for %s", limit)
	case o.Stop == sandbox.Memory:
		verdict, message = Memory, outOfMemory
	case o.Stop == sandbox.Output:
		verdict, message = Output, "it printed more than the limit of "+text.Bytes(call.Output)
	case o.Stop == sandbox.Disk:
		verdict, message = Output, fmt.Sprintf("it wrote past the limit of %s or %s", text.Bytes(sandbox.MaxDisk), text.Count(sandbox.MaxFiles, "file"))
	case o.Stop == sandbox.Tasks:
		verdict, message = Crash, "it started more than the limit of "+text.Count(sandbox.MaxTasks, "thread")+" and processes"
	default:
		verdict, message = Crash, "it tried to start another process, and the limit is one"
	}
	return verdict, message, message
}

// result is the only way from a trial into a report, and so the one place that
// keeps a hidden case's secrets.
func (t Trial) result() CaseResult {
	c := CaseResult{
		Name: text.Line(t.Case.Name), Group: text.Line(t.Case.Group), Verdict: t.Verdict, Message: t.Message,
		Steps: t.Outcome.Steps, StepLimit: t.Case.StepLimit, ReferenceSteps: t.Case.Steps, CPUMillis: t.Outcome.CPU.Milliseconds(),
	}
	if t.Verdict == Slow && t.solution.grader.Options.Untrusted { // these limits follow from the hidden input
		c.Message = "stopped at the time limit"
		if t.Outcome.End == run.OutOfSteps {
			c.Message = "stopped at the step limit; it takes far more steps than the reference"
		}
	}
	if t.Verdict != Skipped && t.solution.isFreeOfSecrets(t) && (t.Verdict != Pass || t.Outcome.Printed != "") {
		c.Message, c.Detail = shownText(t.Reason), t.Detail()
	}
	return c
}
