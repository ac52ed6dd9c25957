package grader

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// CheckMachine builds and runs the course's own code just as a solution is: the
// reference or, where there is none in the language, the stub.
func (g *Grader) CheckMachine(ctx context.Context, e *course.Exercise, language string) error {
	reference, ok := e.References.In(language)
	if !ok {
		return g.checkStub(ctx, e, language)
	}
	trial, err := g.tryOwnCode(ctx, FromFile(e, reference))
	if err == nil && !didRun(trial.Outcome) {
		err = cannotRun(reference, trial.Message) // its own words may quote it
	}
	if err != nil {
		return cmp.Or(g.checkStub(ctx, e, language), err)
	}
	return nil
}

// checkStub fails if the stub does not build or start. Students have the stub, so
// the error can tell all that was printed.
func (g *Grader) checkStub(ctx context.Context, e *course.Exercise, language string) error {
	stub := FromFile(e, e.Stubs.Prefer(language))
	trial, err := g.tryOwnCode(ctx, stub)
	o := trial.Outcome
	if err != nil || didRun(o) || o.Cause() == lang.Unbuilt && e.Practice != nil && e.Practice.Languages[language].StubUnbuilt {
		return err
	}
	if !o.AtStart && o.Cause() != lang.Unbuilt {
		// A stub may well fail. But if a file that is no program fails in the same
		// words, neither of them was read.
		other, err := g.tryOwnCode(ctx, stub.WithEntry(stub.Entry().Path, ")not( a program\n"))
		if err != nil || withoutNumbers(other.Reason+other.Outcome.Printed) != withoutNumbers(trial.Reason+o.Printed) {
			return err
		}
	}
	if !trial.mayBeShown() {
		return cannotRun(stub.Entry(), trial.Message)
	}
	return cannotRun(stub.Entry(), strings.TrimSpace(trial.Reason+"\n"+o.Printed))
}

// tryOwnCode builds one of the course's files afresh, and makes the first calls of its exercise.
func (g *Grader) tryOwnCode(ctx context.Context, s Submission) (t Trial, err error) {
	solved := s.Exercise.Examples
	if len(solved) == 0 {
		if solved, err = g.Cases(ctx, s.Exercise, s.Language); err != nil {
			return t, err
		}
	}
	s.skipCache = true
	solution, err := g.Build(ctx, s)
	if err != nil {
		return t, err
	}
	defer solution.Close()
	t = Trial{Case: solved[0], solution: solution}
	call := solution.withLimits(t.Case)
	call.Result = value.MaxBytes // an example's answer is not yet known
	if t.Outcome, err = solution.call(ctx, t.Case, call); err == nil && !t.Outcome.Answered() {
		t.classifyFailure(call)
	}
	return t, err
}

// didRun reports whether an outcome shows that the code itself was running.
func didRun(o run.Outcome) bool {
	return o.Answered() || o.End == run.OutOfSteps || o.Stop == sandbox.CPU || o.Cause() == lang.Unwritten
}

func cannotRun(file course.File, cause string) error {
	return fmt.Errorf("this machine cannot build or run the course's own %s: %s", file.Path, text.Excerpt(cause))
}

// withoutNumbers drops what may be an address, a process id or a temporary name.
func withoutNumbers(printed string) string {
	return strings.Join(strings.FieldsFunc(printed, func(r rune) bool { return strings.ContainsRune("0123456789abcdefABCDEF", r) }), "")
}
