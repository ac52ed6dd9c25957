package grader

import (
	"cmp"
	"context"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// A Trial is one run of a solution on one case, judged.
type Trial struct {
	Case course.Case
	// Call is the last that was made: the one that failed, if any did.
	Call course.Call
	// Outcome is that call's, with the steps and the time of all.
	Outcome run.Outcome
	Verdict Verdict
	// Message is in etude's words alone, and so may be shown for a hidden case.
	Message string
	// The Reason says more, and may hold the case's values and the solution's words.
	course.Difference

	solution *Solution
}

// Try makes a case's calls, up to the first that fails.
func (s *Solution) Try(ctx context.Context, c course.Case) (t Trial, err error) {
	t = Trial{Case: c, Verdict: Pass, solution: s}
	for _, t.Call = range c.Calls {
		before, limited := t.Outcome, s.limited(c, t.Call)
		remaining := limited
		if limited.Steps > 0 {
			remaining.Steps = max(1, limited.Steps-before.Steps)
		}
		if t.Outcome, err = s.call(ctx, c, remaining); err != nil {
			return t, err
		}
		t.Outcome.Steps, t.Outcome.CPU = t.Outcome.Steps+before.Steps, t.Outcome.CPU+before.CPU
		if !t.Outcome.Answered() {
			t.classifyFailure(limited)
		} else if err = t.judge(ctx); err != nil {
			return t, err
		}
		if t.Verdict == Wrong && t.Outcome.Shortage != nil {
			return t, t.Outcome.Shortage
		}
		if t.Verdict != Pass {
			break
		}
	}
	return t, nil
}

// limited returns a call with its case's limits.
func (s *Solution) limited(c course.Case, call course.Call) run.Call {
	limits := s.limits()
	limited := run.Call{Input: call.Input, Steps: limits.Ceiling(s.Lang(), c), Output: int64(limits.Output), Result: max(64<<10, int64(limits.Output))}
	limited.Time, limited.Sleep = limits.Clock(s.Lang(), c)
	limited.StartSteps = limits.Ceiling(s.Lang(), course.Case{})
	if c.StepLimit > 0 {
		limited.Steps = min(limited.Steps, c.StepLimit)
	}
	if call.Want != nil {
		limited.Result = min(value.MaxBytes, max(limited.Result, 4*int64(len(call.Want.Value))))
	}
	return limited
}

// judge gives the verdict on a call that was answered.
func (t *Trial) judge(ctx context.Context) (err error) {
	got := course.Answer{Value: t.Outcome.Value, Failed: t.Outcome.End == run.Failed}
	if t.Difference, err = t.solution.judge.Judge(ctx, t.Case.Name, t.Call, got); t.Reason == "" {
		return err
	}
	if t.Verdict, t.Message = Wrong, "the answer is wrong"; t.solution.build.Hidden.ReadsInput {
		t.Message = "there is nothing on standard input: this exercise passes its input as arguments"
		t.Reason += "\n" + t.Message
	}
	return err
}

// classifyFailure gives the verdict on a call that was not answered.
func (t *Trial) classifyFailure(call run.Call) {
	o := t.Outcome
	t.Message, t.Reason = o.Describe(call, int64(t.solution.limits().Memory))
	switch {
	case o.End == run.OutOfSteps && !o.AtStart:
		t.Verdict, t.Message = Slow, t.Message+"; the reference needs "+text.Number(t.Case.Steps)
		if t.Reason = t.Message; t.Case.StepLimit == 0 && !t.solution.Exercise.Kind.HasInputs() { // there is no advice to say so
			t.Reason += "; look for a loop that never ends"
		}
	case o.End == run.OutOfSteps || o.Stop == sandbox.CPU || o.Stop == sandbox.Asleep:
		t.Verdict = Slow
	case o.End == run.Huge || o.Stop == sandbox.Output || o.Stop == sandbox.Disk:
		t.Verdict = Output
	case o.End == run.Cyclic:
		t.Verdict = Wrong
	default:
		t.Verdict = cmp.Or(map[lang.Cause]Verdict{lang.OutOfMemory: Memory, lang.Unwritten: Todo, lang.Unbuilt: Build}[o.Cause()], Crash)
	}
}

// result is the only way from a trial into a report, and so the one place that
// keeps a hidden case's secrets.
func (t Trial) result() CaseResult {
	c := CaseResult{
		Name: text.Line(t.Case.Name), Group: text.Line(t.Case.Group), Verdict: t.Verdict, Message: t.Message,
		Steps: t.Outcome.Steps, StepLimit: t.Case.StepLimit, ReferenceSteps: t.Case.Steps, CPUMillis: t.Outcome.CPU.Milliseconds(),
	}
	switch {
	case t.Verdict == Skipped || t.Verdict == Pass && t.Outcome.Printed == "":
	case t.mayBeShown():
		c.Message, c.Detail = text.Excerpt(t.Reason), t.Detail()
	case t.Verdict != Slow || !t.solution.grader.Options.Untrusted:
	case t.Outcome.End == run.OutOfSteps: // these two limits follow from the hidden input
		c.Message = "stopped at the step limit; it takes far more steps than the reference"
	default:
		c.Message = "stopped at the time limit"
	}
	return c
}

// mayBeShown reports whether the trial's process can have seen nothing hidden.
func (t Trial) mayBeShown() bool {
	e := t.solution.Exercise
	return e.Course.Pack || t.Case.Group == course.ExampleGroup || t.Outcome.AtStart && e.Kind.HasInputs()
}
