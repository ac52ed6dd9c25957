// Package try runs a student's code on inputs of their own, outside grading.
package try

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/course"
	"example.com/etude/grader/report"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// maxResult is how many bytes of a result are printed.
const maxResult = 64 << 10

// Check says why a submission cannot be tried, if it cannot.
func Check(s grader.Submission) error {
	switch {
	case !s.Exercise.Kind.HasInputs():
		return fmt.Errorf("%s is graded by its test files, and takes no input; add a test of your own to try something", s.Exercise.ID)
	case s.Err != nil:
		return s.Err
	case s.IsStub() && !s.Exercise.Refactoring:
		return fmt.Errorf("there is nothing to try yet; write a solution in %s", s.Entry().Path)
	}
	return nil
}

// Parse reads an input as it is typed on one line.
func Parse(s grader.Submission, line string) (course.Case, error) {
	e := s.Exercise
	written, err := e.Kind.ReadTyped(line)
	if err != nil && e.Kind.HasFunctions() && !strings.Contains(line, "(") {
		err = fmt.Errorf("write a whole call, as in %s(...)", functionNames(s)[0])
	}
	if err != nil {
		return course.Case{}, err
	}
	input, err := e.ReadCase(written)
	if unknown, ok := errors.AsType[value.UnknownFunction](err); ok {
		err = fmt.Errorf("%s has no function %s; %s", e.ID, unknown.Name, text.Suggest(unknown.Name, functionNames(s)))
	}
	return input, err
}

// functionNames returns those of the exercise, as the solution's language spells them.
func functionNames(s grader.Submission) (names []string) {
	for _, f := range s.Exercise.Declared.Functions {
		names = append(names, s.Lang().Style.Function(f))
	}
	return names
}

// Write is the reverse of Parse.
func Write(s grader.Submission, c course.Case) string {
	return s.Exercise.Kind.WriteTyped(s.Exercise, s.Lang().Style, c.Calls)
}

// Offers returns inputs to start from, with their right answers: one on which the
// solution fails, if there is any, and the examples.
func Offers(ctx context.Context, g *grader.Grader, s grader.Submission) (offers []course.Case, fails bool, err error) {
	if offers, err = Examples(ctx, g, s); err != nil {
		return nil, false, err
	}
	failing, err := advice.FailingCase(ctx, g, s)
	if failing != nil {
		offers = slices.Insert(slices.DeleteFunc(offers, func(c course.Case) bool { return c.Inputs() == failing.Inputs() }), 0, *failing)
	}
	return offers, failing != nil, err
}

// Examples returns the exercise's examples, with their right answers.
func Examples(ctx context.Context, g *grader.Grader, s grader.Submission) ([]course.Case, error) {
	solved, err := g.Cases(ctx, s.Exercise, s.Language)
	return course.InGroup(solved, course.ExampleGroup), err
}

// Known returns the case among the known ones that has the same input, or else c.
func Known(c course.Case, known []course.Case) course.Case {
	if i := slices.IndexFunc(known, func(k course.Case) bool { return k.Inputs() == c.Inputs() }); i >= 0 {
		return known[i]
	}
	return c
}

// ErrFailed says that a run gave no answer, or a wrong one. What happened has been written.
var ErrFailed = errors.New("the run failed")

// Run runs each input in a fresh process, and writes what happened.
func Run(ctx context.Context, g *grader.Grader, s grader.Submission, out io.Writer, inputs ...course.Case) (failure error) {
	solution, err := g.Build(ctx, s)
	if err != nil {
		return err
	}
	defer solution.Close()
	for i, input := range inputs {
		solution.Restart()
		trial, err := solution.Run(ctx, input)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(out, strings.Repeat("\n", min(i, 1))+report.Inert(describe(s, trial, input.IsSolved()))); err != nil {
			return err
		}
		if trial.Verdict == grader.Build {
			return ErrFailed
		} else if trial.Verdict != grader.Pass {
			failure = ErrFailed
		}
	}
	return failure
}

// describe lays a trial out. Only one that was judged can be called right.
func describe(s grader.Submission, t grader.Trial, judged bool) string {
	p, d := report.Stdout(), t.Detail()
	if t.Verdict == grader.Pass {
		d.Got = t.Result(maxResult)
	}
	if t.Got == "" && len(t.Outcome.Answers) > 0 { // all of it, where a report has an excerpt
		printed := ""
		for _, answer := range t.Outcome.Answers {
			printed += answer.Output
		}
		d.Printed = text.Safe(strings.TrimSuffix(printed+t.Outcome.Printed, "\n"))
	}
	told := p.Detail(s.Entry().Path, d)
	if t.Verdict == grader.Pass {
		told += p.Field("leaves", changedArguments(s, t))
	}
	if s.Lang().Counted() && t.Verdict != grader.Build && t.Outcome.End != run.OutOfSteps {
		told += p.Field("steps", text.Number(t.Outcome.Steps))
	}
	if t.Verdict != grader.Pass || judged {
		told += p.Field("verdict", p.Verdict(t.Verdict, string(t.Verdict)))
	}
	return told
}

// changedArguments writes those that the call has changed, where the exercise observes them.
func changedArguments(s grader.Submission, t grader.Trial) string {
	var changed []string
	f, style, left := s.Exercise.Of(t.Call).Signature, s.Lang().Style, t.Outcome.Answers[t.Index].Args
	for i, given := range s.Exercise.Args(t.Call)[:min(len(left), len(f.Params))] {
		paramType := f.Params[i].Type
		if now, err := value.Decode(left[i], paramType); err == nil && style.Format(now, paramType, maxResult) != style.Format(given, paramType, maxResult) {
			changed = append(changed, style.Parameter(f, i)+" = "+text.Line(style.Format(now, paramType, maxResult)))
		}
	}
	return strings.Join(changed, "\n")
}
