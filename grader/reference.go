package grader

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// A Reference gives cases their answers. Solve and SolveAll are safe for
// concurrent use.
type Reference struct {
	*Solution
	file     course.File
	language string // the student's
}

// Reference builds the reference that solutions in a language are held against.
// The caller must close it.
func (g *Grader) Reference(ctx context.Context, e *course.Exercise, language string) (*Reference, error) {
	g.kept.plan(partsOf(e, language)...)
	p := referencePart(e, language)
	programs, err := g.own(ctx, p)
	if err != nil {
		return nil, err
	}
	return &Reference{g.solution(FromFile(e, p.file), programs), p.file, language}, nil
}

// Close ends the reference's processes. Its files stay with the grader.
func (r *Reference) Close() { r.stop() }

// Solve is SolveAll for one case.
func (r *Reference) Solve(ctx context.Context, c *course.Case) error {
	solved, err := r.SolveAll(ctx, []course.Case{*c})
	*c = solved[0]
	return err
}

// describe tells the author what the reference was given, and what it answered.
func (r *Reference) describe(c course.Case) string {
	if r.Exercise.Kind == course.Tests {
		return ""
	}
	told := "\n"
	if r.Exercise.Kind == course.Function {
		told += "the input: "
	}
	told += r.Exercise.ShowInput(c, r.Style(), valueWidth)
	if c.Want != nil && (c.Want.Failed || c.Want.Value != nil) {
		told += "\nthe reference gives " + r.showAnswer(*c.Want)
	}
	return text.Safe(told)
}

// SolveAll returns the cases with the reference's answers, steps and step limits.
// Each goes as in a fresh process, or a memo would make later ones look free.
func (r *Reference) SolveAll(ctx context.Context, inputs []course.Case) ([]course.Case, error) {
	cases := slices.Clone(inputs)
	return cases, share(ctx, len(cases), func(ctx context.Context, mine iter.Seq[int]) error {
		worker := &Reference{r.grader.solution(r.Submission, []*run.Program{r.program, r.shown}), r.file, r.language}
		defer worker.Close()
		for i := range mine {
			err := worker.solve(ctx, &cases[i])
			if fault, ok := errors.AsType[*CourseFault](err); ok && fault.onCase {
				fault.Private += r.describe(cases[i])
			}
			if err != nil {
				return err
			}
			worker.session.Forget()
		}
		return nil
	})
}

// showAnswer writes an answer of the right type on one line.
func (s Submission) showAnswer(answer course.Answer) string {
	if answer.Failed {
		return "an error"
	}
	return s.Style().Format(s.decode(answer.Value).Value, s.Exercise.Signature.Output(), valueWidth)
}

func (r *Reference) solve(ctx context.Context, c *course.Case) error {
	e, written := r.Exercise, c.Want
	if err := r.answer(ctx, c); err != nil {
		return err
	}
	if i := e.GroupIndex(c.Group); i >= 0 && e.Groups[i].Speed && course.IsCounted(r.language) {
		c.StepLimit = StepLimit(e, *c, e.Groups[i].MinSteps)
	}
	if written == nil {
		return nil
	}
	reason, err := r.Judge(ctx, *c, *written)
	if reason == "" {
		return err
	}
	if e.Compare == course.Checker {
		reason = "the checker says: " + reason
	}
	return &CourseFault{
		Message: fmt.Sprintf("%s: the answer written for %q disagrees with %s", cmp.Or(c.WantFile, e.TestsPath()), c.Name, r.file.Path),
		Private: fmt.Sprintf("in the written one, %s; mend one of the two\nthe written answer is %s", shownText(reason), text.Safe(r.showAnswer(*written))),
		onCase:  true,
	}
}

// answer gives a case the reference's answer and costs, and makes sure that the
// answer would pass.
func (r *Reference) answer(ctx context.Context, c *course.Case) error {
	e := r.Exercise
	c.Want = nil
	outcome, err := callOwn(ctx, r.sessionFor(*c), e, r.file, c.Name, c.Input)
	if err != nil {
		return err
	}
	c.Want, c.CPU = &course.Answer{Failed: outcome.End == run.Failed}, outcome.CPU
	if course.IsCounted(r.language) {
		c.Steps = outcome.Steps
	}
	if c.Want.Failed {
		return nil
	}
	answer, err := value.Decode(outcome.Value, e.Signature.Output())
	if err != nil {
		return faultOn(r.file, c.Name, "returns the wrong type", err.Error())
	}
	c.Want.Value = value.Encode(answer, e.Signature.Output())
	if e.Kind == course.Tests && answer == "fail" {
		return faultOn(r.file, c.Name, "fails", outcome.Printed)
	}
	reason, err := r.compare(ctx, *c, c.Want.Value)
	if reason != "" {
		return faultOn(r.file, c.Name, "gives an answer that does not pass", reason)
	}
	return err
}

// StepLimit returns the limit on a solved case. The input's size is in the sum
// because a reference that is built on a library takes almost no steps.
func StepLimit(e *course.Exercise, c course.Case, floor int64) int64 {
	return max(floor, e.Limits.Steps*(c.Steps+value.Count(e.Args(c))))
}
