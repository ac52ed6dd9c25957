package cases

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// call calls the course's own code, with room to spare. Anything but an answer to
// each of the calls is a fault of the course.
func (p part) call(ctx context.Context, session *run.Session, caseName string, calls ...course.Call) (run.Outcome, error) {
	return p.callWithin(ctx, session, 0, caseName, calls...)
}

// callWithin is call with a limit on the steps, unless that is 0.
func (p part) callWithin(ctx context.Context, session *run.Session, steps int64, caseName string, calls ...course.Call) (run.Outcome, error) {
	limits, call := p.exercise.Limits, RunCall(calls)
	call.Steps = steps
	call.Time = course.Headroom * time.Duration(max(limits.Time, course.DefaultLimits.Time))
	call.Output, call.Result = course.MaxData, value.MaxBytes
	shared := session.Running()
	outcome, err := session.Call(ctx, call)
	if outcome.Shortage != nil && outcome.Shortage.LostWrite { // its answer would be kept
		return outcome, outcome.Shortage
	}
	if err != nil || outcome.Answered() {
		return outcome, err
	}
	if outcome.Cause() == lang.OutOfMemory && shared { // earlier calls' garbage may be to blame, and that process is gone now
		return p.callWithin(ctx, session, steps, caseName, calls...)
	}
	_, reason := outcome.Describe(call, int64(limits.Memory))
	if outcome.End == run.Faulted && len(outcome.Faults[0].Places) > 0 {
		p.file.Path = p.place(outcome.Faults[0].Places[0])
	}
	if outcome.Cause() == lang.Unbuilt {
		return outcome, &course.Fault{Message: p.file.Path + " does not build", Private: text.Excerpt(reason)}
	}
	if !p.exercise.Kind.HasInputs() { // it has the test's file and line
		reason += "\n" + outcome.Printed
	}
	return outcome, p.fault(caseName, "fails", reason)
}

// place writes a line of the part, or of a file that goes with it.
func (p part) place(at lang.Place) string {
	file := p.file
	for _, other := range slices.Concat(p.file.Others, p.exercise.GivenFiles) {
		if slices.Contains(course.Forms(p.exercise.Course.Lang(p.file.Language), at.File), other.Name()) {
			file = other
		}
	}
	if cell, line := file.Locate(at.Line); cell > 0 {
		return fmt.Sprintf("%s, cell %d, line %d", file.Path, cell, line)
	}
	return fmt.Sprint(file.Path, ":", at.Line)
}

// fault says what the part does wrong on a case.
func (p part) fault(caseName, what, private string) error {
	return &course.Fault{Message: fmt.Sprintf("%s %s on %q", p.file.Path, what, caseName), Private: text.Excerpt(private)}
}

// spread returns a function's results one by one.
func spread(results any, count int) []any {
	if count == 1 {
		return []any{results}
	}
	return results.([]any)
}

// RunCall returns a case's calls as package run takes them, yet to be given its limits.
func RunCall(calls []course.Call) run.Call {
	list := run.Call{Input: calls[0].Input, Function: calls[0].Function, Then: make([]run.Invocation, len(calls)-1)}
	for i, call := range calls[1:] {
		list.Then[i] = run.Invocation{Function: call.Function, Input: call.Input}
	}
	return list
}

// AnswerOf returns what a process has answered, in the form that is judged.
func AnswerOf(a run.Answer) course.Answer {
	return course.Answer{Value: a.Value, Failed: a.Failed, Raised: a.Raised, Args: a.Args, Printed: a.Output}
}
