package grader

import (
	"context"
	"fmt"

	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

// isDoubtful reports whether the machine, or another solution, could have caused the failure.
func (t Trial) isDoubtful() bool {
	return t.Verdict == Memory || t.Verdict == Output || t.Verdict == Crash && (t.Outcome.AtStart || t.Outcome.End != run.Faulted)
}

func (s Submission) errorResult(err error) Result {
	result := s.EmptyResult(Error, err.Error())
	result.doubtful = !course.IsFault(err)
	return result
}

// confirm charges a doubtful failure to a student only once it is shown to be theirs:
// the solution fails again with nothing running beside it, and the course's own code works.
func (g *Grader) confirm(ctx context.Context, s Submission, result Result) Result {
	if !result.doubtful || g.places.Acquire(ctx, maxRunning) != nil {
		return result
	}
	defer g.places.Release(maxRunning)
	if result.Verdict == Error {
		g.Rebuild()
	}
	solution, err := g.Build(ctx, s)
	if err == nil {
		result, err = solution.grade(ctx)
		solution.Close()
	}
	if err == nil && result.doubtful {
		err = g.checkMachine(ctx, s.Exercise, s.Language)
	}
	if err != nil {
		return s.errorResult(err)
	}
	return result
}

// checkMachine builds and runs the reference just as a solution is. Where there is none
// in the language, the stub must at least build.
func (g *Grader) checkMachine(ctx context.Context, e *course.Exercise, language string) error {
	file, isReference := e.References.In(language)
	if !isReference {
		file = e.Stubs.Prefer(language)
	}
	solved, err := g.Cases(ctx, e, language)
	if err != nil {
		return err
	}
	control, err := g.Build(ctx, FromFile(e, file))
	if err != nil {
		return err
	}
	defer control.Close()
	trial, err := control.Try(ctx, solved[0])
	if err == nil && (trial.Verdict == Build || isReference && !trial.Outcome.Answered()) {
		cause := trial.Message
		if trial.mayBeShown() || trial.Verdict == Build && e.Kind.HasInputs() {
			cause = trial.Reason + "\n" + trial.Outcome.Printed
		}
		return fmt.Errorf("this machine cannot run the course's own %s either: %s", file.Path, text.Excerpt(cause))
	}
	return err
}
