package grader

import (
	"cmp"
	"context"

	"example.com/etude/grader/cases"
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
	// Call is the one that failed, or else the last. Index is its place in the case.
	Call  course.Call
	Index int
	// Outcome is that call's, with the steps and the time of all.
	Outcome run.Outcome
	Verdict Verdict
	// Message is in etude's words alone, and so may be shown for a hidden case.
	Message string
	// The Reason says more, and may hold the case's values and the solution's words.
	course.Difference

	solution *Solution
}

// Try makes a case's calls, and judges them up to the first that fails.
func (s *Solution) Try(ctx context.Context, c course.Case) (t Trial, err error) {
	t = Trial{Case: c, Verdict: Pass, solution: s}
	limited := s.withLimits(c)
	if t.Outcome, err = s.call(ctx, c, limited); err != nil {
		return t, err
	}
	for i, answer := range t.Outcome.Answers {
		t.Index, t.Call = i, c.Calls[i]
		if err = t.judge(ctx, answer); err != nil {
			return t, err
		} else if t.Verdict != Pass {
			t.Outcome = t.Outcome.At(i)
			break
		}
	}
	if !t.Outcome.Answered() {
		t.Index = min(len(t.Outcome.Answers), len(c.Calls)-1)
		t.Call = c.Calls[t.Index]
		t.classifyFailure(limited)
	}
	if t.Verdict == Wrong && t.Outcome.Shortage != nil {
		return t, t.Outcome.Shortage
	}
	return t, nil
}

// withLimits returns a case's calls with its limits.
func (s *Solution) withLimits(c course.Case) run.Call {
	limits, limited := s.limits(), cases.RunCall(c.Calls)
	limited.Steps, limited.Output = limits.Ceiling(s.Lang(), c), int64(limits.Output)
	limited.Result = min(value.MaxBytes, max(64<<10, limited.Output, 4*int64(c.AnswerSize())))
	if s.Exercise.Observed().Printed {
		limited.Output = max(limited.Output, limited.Result)
	}
	limited.Time, limited.Sleep = limits.Clock(s.Lang(), c)
	limited.StartSteps = limits.Ceiling(s.Lang(), course.Case{})
	if c.StepLimit > 0 {
		limited.Steps = min(limited.Steps, c.StepLimit)
	}
	return limited
}

// judge gives the verdict on a call that was answered.
func (t *Trial) judge(ctx context.Context, answer run.Answer) (err error) {
	if t.Difference, err = t.solution.judge.Judge(ctx, t.Case.Name, t.Call, cases.AnswerOf(answer)); t.Reason == "" {
		return err
	}
	if !t.solution.Exercise.Kind.HasInputs() { // the test has said why
		t.Reason = cmp.Or(t.Outcome.Text, t.Reason)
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
		if t.Verdict = Slow; t.Case.Steps > 0 || t.solution.Lang().Full { // or else the reference is in another language
			t.Message += "; the reference needs " + text.Number(t.Case.Steps)
		}
		if t.Reason = t.Message; t.Case.StepLimit == 0 && !t.solution.Exercise.Kind.HasInputs() { // there is no advice to say so
			t.Reason += "; look for a loop that never ends"
		}
	case o.End == run.OutOfSteps || o.Stop == sandbox.CPU || o.Stop == sandbox.Asleep:
		t.Verdict = Slow
	case o.End == run.Huge || o.Stop == sandbox.Output || o.Stop == sandbox.Disk:
		t.Verdict = Output
	case o.Cause() == lang.Missing:
		name := t.solution.Lang().Style.Function(t.solution.Exercise.Of(t.Call).Signature)
		t.Verdict, t.Message = Todo, name+" is missing, or is not declared as the exercise asks"
	case o.End == run.Cyclic:
		t.Verdict = Wrong
	default:
		t.Verdict = cmp.Or(map[lang.Cause]Verdict{lang.OutOfMemory: Memory, lang.Unwritten: Todo, lang.Unbuilt: Build}[o.Cause()], Crash)
	}
}

// result is a trial's line in a report. It keeps a hidden case's secrets.
func (t Trial) result() CaseResult {
	c := CaseResult{
		Name: text.Line(t.Case.Name), Group: text.Line(t.Case.Group), Verdict: t.Verdict, Message: t.Message,
		Steps: t.Outcome.Steps, StepLimit: t.Case.StepLimit, ReferenceSteps: t.Case.Steps, CPUMillis: t.Outcome.CPU.Milliseconds(),
	}
	if c.Function = t.solution.Exercise.FunctionName(t.Case.Calls[0]); t.Verdict != Skipped && t.mayBeShown() {
		c.Function = t.solution.Exercise.FunctionName(t.Call)
	}
	switch {
	case t.Verdict == Skipped || t.Verdict == Pass && t.Outcome.Printed == "":
	case t.solution.grader.Options.Reveal != RevealNothing:
		c.Message, c.Detail = text.Excerpt(t.Reason), t.revealed()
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
	return e.Course.Pack || t.Case.IsExample() || t.Outcome.AtStart && e.Kind.HasInputs() || e.ShowsAllTests(t.solution.Language)
}
