package grader

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/value"
)

func (s *Solution) grade(ctx context.Context) (Result, error) {
	// A compile error is shown without waiting for the reference, unless it may be
	// the fault of the tests.
	faults := slices.Concat(s.shown.Faults, s.program.Faults)
	if len(faults) > 0 && (s.Exercise.Kind != course.Tests || len(faults[0].Places) > 0) {
		return s.explainUnbuilt(ctx)
	}
	cases, err := s.grader.Cases(ctx, s.Exercise, s.Language)
	if err == nil && s.grader.Options.Untrusted { // the grade counts, and nobody may have run verify
		err = s.grader.CheckAgreement(ctx, s.Exercise)
	}
	if err != nil {
		return Result{}, err
	} else if len(faults) > 0 {
		return s.explainUnbuilt(ctx)
	}
	if err := s.grader.running.Acquire(ctx, 1); err != nil {
		return Result{}, err
	}
	defer s.grader.running.Release(1)
	return s.Score(ctx, cases)
}

// Score runs the cases in order and adds up the points. A wrong answer costs
// nothing to go on from, and the other cases of its group say more about it.
// After any other failure the rest of that group is skipped.
func (s *Solution) Score(ctx context.Context, cases []course.Case) (Result, error) {
	result := s.EmptyResult(Pass, "")
	abandoned := map[string]bool{}
	call, stop := s.caller(ctx, cases, abandoned)
	defer stop()
	for i, c := range cases {
		trial := Trial{Case: c, Verdict: Skipped, solution: s}
		if !abandoned[c.Group] {
			outcome, err := call(i)
			if err == nil {
				trial, err = s.assess(ctx, c, outcome)
			}
			if err != nil {
				return Result{}, err
			}
			if trial.Verdict == Build && s.isFreeOfSecrets(trial) {
				return s.unbuilt(trial.Outcome.Faults), nil
			} else if trial.Verdict == Build && s.Exercise.Kind != course.Function {
				return s.explainUnbuilt(ctx)
			}
			abandoned[c.Group] = trial.Verdict != Pass && trial.Verdict != Wrong
		}
		result.record(trial.result())
		if trial.Outcome.AtStart { // every other process would end the same way
			result.abandon(trial.Verdict)
			break
		}
	}
	result.settle()
	return result, nil
}

// isFreeOfSecrets reports whether a trial's process can have seen nothing hidden.
func (s *Solution) isFreeOfSecrets(t Trial) bool {
	return s.Exercise.Course.Pack || t.Case.Group == course.ExampleGroup || t.Outcome.AtStart && s.Exercise.Kind == course.Function
}

func (r *Result) record(c CaseResult) {
	r.Cases = append(r.Cases, c)
	if !c.Failed() {
		return
	}
	if r.Verdict == Pass {
		r.Verdict, r.Message = c.Verdict, c.Message
	}
	if i := slices.IndexFunc(r.Groups, func(g GroupResult) bool { return g.Name == c.Group }); i >= 0 && r.Groups[i].Verdict == Pass {
		r.Groups[i].Verdict = c.Verdict
	}
}

func (r *Result) abandon(verdict Verdict) {
	for i := range r.Groups {
		r.Groups[i].Verdict = verdict
	}
}

func (r *Result) settle() {
	for i, group := range r.Groups {
		if group.Verdict == Pass {
			r.Groups[i].Score = group.Max
			r.Score += group.Max
		}
	}
}

// explainUnbuilt finds why the solution does not build or load, from a build
// and a process that hold nothing hidden.
func (s *Solution) explainUnbuilt(ctx context.Context) (Result, error) {
	e := s.Exercise
	call := run.Call{Time: time.Duration(e.Limits.Time), Output: int64(e.Limits.Output), Result: value.MaxBytes}
	if e.Kind != course.Function {
		call.Input = value.Encode([]any{""}, e.Signature.Input())
	}
	outcome, err := s.shown.Call(ctx, call)
	if outcome.End == run.Faulted && outcome.Faults[0].Cause == lang.Unbuilt {
		return s.unbuilt(outcome.Faults), err
	}
	// A fault with a line is in the compiler's words, which may quote the tests.
	if faults := s.program.Faults; len(faults) > 0 && len(faults[0].Places) == 0 {
		return s.unbuilt(faults[:1]), err
	}
	return s.unbuilt([]lang.Fault{{Text: "it does not load with the hidden cases; keep the names that the stub has"}}), err
}

func (s *Solution) unbuilt(faults []lang.Fault) Result {
	result := s.EmptyResult(Build, "")
	for _, fault := range faults {
		shown := Fault{Text: shownText(fault.Text)}
		if places := s.places(fault); len(places) > 0 {
			shown.Place = places[0]
		}
		result.Faults = append(result.Faults, shown)
	}
	if result.Message = result.Faults[0].Text; result.Faults[0].Place.Line > 0 {
		result.Message = fmt.Sprintf("line %d: %s", result.Faults[0].Place.Line, result.Message)
	}
	return result
}
