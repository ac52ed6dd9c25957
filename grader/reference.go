package grader

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// A Reference gives cases their answers. Its own methods are safe for
// concurrent use.
type Reference struct {
	*Solution
	file     course.File
	language string // the student's
}

// Reference builds the reference that solutions in a language are held against.
// The caller must close it.
func (g *Grader) Reference(ctx context.Context, e *course.Exercise, language string) (*Reference, error) {
	own := *g
	own.Options.Untrusted = false
	file := e.References.Prefer(language)
	solution, err := own.Build(ctx, FromFile(e, file), false)
	return &Reference{solution, file, language}, err
}

// Solve runs the reference on a case, and fills in its answer, steps and step
// limit. Each case has a fresh process, or a memo would make later ones look free.
func (r *Reference) Solve(ctx context.Context, c *course.Case) error {
	err := r.solve(ctx, c)
	if fault, ok := errors.AsType[*CourseFault](err); ok && fault.onCase {
		fault.Private += r.describe(*c)
	}
	return err
}

// describe tells the author what the reference was given, and what it answered.
func (r *Reference) describe(c course.Case) string {
	signature := r.Exercise.Signature
	if r.Exercise.Kind == course.Tests {
		return ""
	}
	told := "\n"
	if r.Exercise.Kind == course.Function {
		told += "the input: "
	}
	told += r.Exercise.ShowInput(c, r.Style(), valueWidth)
	if c.Want != nil && c.Want.Failed {
		told += "\nthe reference gives an error"
	} else if c.Want != nil {
		if answer, err := value.Decode(c.Want.Value, signature.Output()); err == nil {
			told += "\nthe reference gives " + r.Style().Format(answer, signature.Output(), valueWidth)
		}
	}
	return text.Safe(told)
}

// SolveAll returns the inputs as Solve fills them in.
func (r *Reference) SolveAll(ctx context.Context, inputs []course.Case) ([]course.Case, error) {
	cases := slices.Clone(inputs)
	return cases, Each(ctx, len(cases), func(ctx context.Context, i int) error { return r.Solve(ctx, &cases[i]) })
}

func (r *Reference) solve(ctx context.Context, c *course.Case) error {
	e, written := r.Exercise, c.Want
	session := r.programFor(c.Group).Start()
	defer session.Close()
	judge := &Solution{Submission: r.Submission, grader: r.grader} // its checker serves one goroutine
	defer judge.closeChecker()
	if err := r.answer(ctx, session, judge, c); err != nil {
		return err
	}
	if i := e.GroupIndex(c.Group); i >= 0 && e.Groups[i].Speed && course.IsCounted(r.language) {
		c.StepLimit = StepLimit(e, *c, e.Groups[i].MinSteps)
	}
	if written == nil {
		return nil
	}
	reason, err := judge.Judge(ctx, *c, *written)
	if reason == "" {
		return err
	}
	where := e.TestsPath()
	if c.Group == course.ExampleGroup {
		where = e.SpecPath()
	}
	return &CourseFault{
		Message: fmt.Sprintf("%s: the answer written for %q disagrees with %s", where, c.Name, r.file.Path),
		Private: "in the written one, " + shownText(reason) + "; mend one of the two",
		onCase:  true,
	}
}

// answer gives a case the reference's answer and costs, and makes sure that the
// answer would pass.
func (r *Reference) answer(ctx context.Context, session *run.Session, judge *Solution, c *course.Case) error {
	e := r.Exercise
	c.Want = nil
	outcome, err := callOwn(ctx, session, e, r.file, c.Name, c.Input)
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
	reason, err := judge.compare(ctx, *c, c.Want.Value)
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
