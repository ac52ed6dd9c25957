package grader

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	own.options.Untrusted = false
	file := e.References.Prefer(language)
	solution, err := own.Build(ctx, FromFile(e, file), false)
	return &Reference{solution, file, language}, err
}

// Solve runs the reference on a case, and fills in its answer, steps and step
// limit. Each case has a fresh process, or a memo would make later ones look free.
func (r *Reference) Solve(ctx context.Context, c *course.Case) error {
	err := r.solve(ctx, c)
	if fault, ok := errors.AsType[*CourseFault](err); ok && !strings.HasSuffix(fault.Message, unbuildable) {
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
	told := "\nthe input: " + r.Style().Call(signature, r.Args(c), valueWidth)
	if r.Exercise.Kind == course.Program {
		told = "\n" + r.Call(c)
	}
	if c.Want != nil && c.Want.Failed {
		told += "\nthe reference gives an error"
	} else if c.Want != nil {
		if answer, err := value.Decode(c.Want.Value, signature.Output()); err == nil {
			told += "\nthe reference gives " + r.Style().Format(answer, signature.Output(), valueWidth)
		}
	}
	return text.Safe(told)
}

func (r *Reference) solve(ctx context.Context, c *course.Case) error {
	e, written := r.Exercise, c.Want
	c.Want = nil
	session := r.programFor(c.Group).Start()
	defer session.Close()
	outcome, err := callOwn(ctx, session, e, r.file, c.Name, c.Input)
	if err != nil {
		return err
	}
	c.Want, c.CPU = &course.Answer{Failed: outcome.End == run.Failed}, outcome.CPU
	if !c.Want.Failed {
		answer, err := value.Decode(outcome.Value, e.Signature.Output())
		if err != nil {
			return faultOn(r.file, c.Name, "returns the wrong type", err.Error())
		}
		c.Want.Value = value.Encode(answer, e.Signature.Output())
	}
	if r.language == course.Go || r.language == course.Python {
		c.Steps = outcome.Steps
		if i := slices.IndexFunc(e.Groups, func(g course.Group) bool { return g.Name == c.Group }); i >= 0 && e.Groups[i].Speed {
			c.StepLimit = StepLimit(e, *c, e.Groups[i].MinSteps)
		}
	}
	if e.Kind == course.Tests && testResult(*c) == "fail" {
		return faultOn(r.file, c.Name, "fails", outcome.Printed)
	}
	return r.audit(ctx, *c, written)
}

// StepLimit returns the limit on a solved case. The input's size is in the sum
// because a reference that is built on a library takes almost no steps.
func StepLimit(e *course.Exercise, c course.Case, floor int64) int64 {
	args, _ := value.Decode(c.Input, e.Signature.Input()) // it was checked when it was made
	return max(floor, e.Limits.Steps*(c.Steps+value.Count(args)))
}

// audit makes sure that the reference's answer passes, and a written one too.
func (r *Reference) audit(ctx context.Context, c course.Case, written *course.Answer) error {
	judge := &Solution{Submission: r.Submission, grader: r.grader}
	defer judge.closeChecker()
	if !c.Want.Failed {
		if reason, err := judge.compare(ctx, c, c.Want.Value); err != nil {
			return err
		} else if reason != "" {
			return faultOn(r.file, c.Name, "gives an answer that does not pass", reason)
		}
	}
	if written == nil {
		return nil
	}
	reason, err := judge.Judge(ctx, c, *written)
	if reason != "" {
		where := r.Exercise.TestsPath()
		if c.Group == course.ExampleGroup {
			where = r.Exercise.Dir() + "/exercise.toml"
		}
		return &CourseFault{
			fmt.Sprintf("%s: the answer written for %q disagrees with %s", where, c.Name, r.file.Path),
			"in the written one, " + shownText(reason) + "; mend one of the two",
		}
	}
	return err
}
