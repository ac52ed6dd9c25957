package cases

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/parallel"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// A Reference gives cases their answers. It is safe for concurrent use.
type Reference struct {
	part
	maker    *Maker
	build    *run.Build
	language string // the student's
}

// Reference builds the reference that solutions in a language are held against.
func (m *Maker) Reference(ctx context.Context, e *course.Exercise, language string) (*Reference, error) {
	build, err := m.build(ctx, partsOf(e, language)...)
	return &Reference{referencePart(e, language), m, build, language}, err
}

// Solve returns the cases with the reference's answers, steps and step limits.
// Each goes as in a fresh process, or a memo would make later ones look free.
func (r *Reference) Solve(ctx context.Context, inputs ...course.Case) ([]course.Case, error) {
	if !r.exercise.Kind.HasInputs() {
		return r.solveSuite(ctx, inputs)
	}
	cases := slices.Clone(inputs)
	return cases, parallel.Share(ctx, len(cases), func(ctx context.Context, mine iter.Seq[int]) error {
		s := r.newSolver()
		defer s.close()
		for i := range mine {
			if err := s.solve(ctx, &cases[i]); err != nil {
				return err
			}
			s.sessions.For(false).Forget()
		}
		return nil
	})
}

// A solver runs a reference on one case after another.
type solver struct {
	*Reference
	judge    *Judge
	sessions run.Sessions
}

func (r *Reference) newSolver() *solver {
	return &solver{r, r.maker.Judge(r.exercise, r.file.Language), r.build.Start()}
}

func (s *solver) close() {
	s.judge.Close()
	s.sessions.Close()
}

func (s *solver) solve(ctx context.Context, c *course.Case) error {
	e := s.exercise
	if e.Compare == course.ByValidator && c.Last().Want != nil {
		return s.solveByValidator(ctx, c)
	}
	c.Calls, c.Steps, c.CPU = slices.Clone(c.Calls), 0, 0
	outcome, err := s.call(ctx, s.sessions.For(!c.IsExample()), c.Name, c.Calls...)
	at := min(len(outcome.Answers), len(c.Calls)-1)
	if err != nil {
		c.Calls[at].Want, err = nil, s.inTest(outcome, !c.IsExample() && !e.ShowsAllTests(s.language), err)
	}
	for i := 0; i < len(c.Calls) && err == nil; i++ {
		written := c.Calls[i].Want
		if at, err = i, s.accept(ctx, c.Name, &c.Calls[i], outcome.At(i)); err == nil && written != nil {
			err = s.checkWritten(ctx, *c, c.Calls[i], *written)
		}
	}
	if fault, ok := errors.AsType[*course.Fault](err); ok && !outcome.AtStart {
		fault.Private += s.describe(c.Calls[:at+1])
	}
	if err != nil {
		return err
	}
	s.setCosts(c, outcome)
	return nil
}

// setCosts gives a case the reference's steps and time, and in a speed group its step limit.
func (s *solver) setCosts(c *course.Case, outcome run.Outcome) {
	c.Steps, c.CPU = 0, 0
	if s.file.Language == s.language { // another language's costs say nothing of this one's
		c.Steps, c.CPU = outcome.Steps, outcome.CPU
	}
	if group := s.exercise.GroupOf(*c); group.Speed {
		c.StepLimit = s.exercise.StepLimit(s.language, *c, group.MinSteps)
	}
}

// accept gives a call the reference's answer, and makes sure that it would pass.
func (s *solver) accept(ctx context.Context, caseName string, call *course.Call, outcome run.Outcome) error {
	f, want := s.exercise.Declared.Functions[call.Function], AnswerOf(outcome.Answers[len(outcome.Answers)-1])
	call.Want = nil
	for i, arg := range want.Args[:min(len(want.Args), len(f.Params))] {
		left, err := value.Decode(arg, f.Params[i].Type)
		if err != nil {
			return s.fault(caseName, "puts a value of the wrong type into "+f.Params[i].Name, err.Error())
		}
		want.Args[i] = value.Encode(left, f.Params[i].Type)
	}
	if want.Failed {
		call.Want = &want
		return nil
	}
	answer, err := value.Decode(want.Value, f.Output())
	if err != nil {
		return s.fault(caseName, "returns the wrong type", err.Error())
	}
	want.Value, call.Want = value.Encode(answer, f.Output()), &want
	switch wrong, err := s.judge.compare(ctx, caseName, *call, want.Value); {
	case wrong.Reason == "":
		return err
	case !s.exercise.Kind.HasInputs():
		return s.fault(caseName, "fails", outcome.Printed)
	default:
		return s.fault(caseName, "gives an answer that does not pass", wrong.Reason)
	}
}

// checkWritten holds the answer that the author wrote against the reference's.
func (s *solver) checkWritten(ctx context.Context, c course.Case, call course.Call, written course.Answer) error {
	wrong, err := s.judge.judgeResult(ctx, c.Name, call, written)
	if wrong.Reason == "" {
		return err
	}
	if s.exercise.Of(call).Compare == course.Checker {
		wrong.Reason = "the checker says: " + wrong.Reason
	}
	return &course.Fault{
		Message: fmt.Sprintf("%s: the answer written for %q disagrees with %s", cmp.Or(c.WantFile, s.exercise.TestsPath()), c.Name, s.file.Path),
		Private: fmt.Sprintf("in the written one, %s; mend one of the two\nthe written answer is %s", text.Excerpt(wrong.Reason), s.judge.show(call, written)),
	}
}

// describe tells the author what the reference was given, and what it answered.
func (s *solver) describe(calls []course.Call) string {
	if !s.exercise.Kind.HasInputs() {
		return ""
	}
	told := "\nit was given " + text.Safe(s.exercise.ShowCalls(calls, s.judge.language.Style, value.Width))
	if call := calls[len(calls)-1]; call.Want != nil {
		told += "\nthe reference gives " + s.judge.show(call, *call.Want)
	}
	return told
}
