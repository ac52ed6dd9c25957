package grader

import (
	"context"
	"fmt"
	"time"

	"example.com/etude/grader/cache"
	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/value"
)

// This file runs the course's own code: generators, checkers and references.

// helper builds a generator or a checker, once.
func (g *Grader) helper(ctx context.Context, e *course.Exercise, file course.File, signature *value.Signature) (*run.Program, error) {
	return g.kept.helpers.get(ctx, cache.Key(e.Digest, file.Path), func(ctx context.Context) (*run.Program, error) {
		programs, err := g.build(ctx, file.Language, lang.Source{
			Name: file.Name(), Text: file.Text, Kind: course.Function, Signature: signature,
			Memory: int64(max(e.Limits.Memory, course.DefaultLimits.Memory)), Helper: true, Keep: true,
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Path, err)
		}
		g.kept.keepProgram(programs[0])
		return programs[0], nil
	})
}

// callOwn calls the course's own code, with room to spare. Anything but an
// answer is a fault of the course.
func callOwn(ctx context.Context, session *run.Session, e *course.Exercise, file course.File, caseName string, input []byte) (run.Outcome, error) {
	call := run.Call{
		Input: input, Time: referenceShare * time.Duration(max(e.Limits.Time, course.DefaultLimits.Time)),
		Output: course.MaxData, Result: value.MaxBytes,
	}
	outcome, err := session.Call(ctx, call)
	if err != nil || outcome.Answered() {
		return outcome, err
	}
	verdict, _, reason := mishap(outcome, call, e.Limits.Memory)
	if outcome.End == run.Faulted && len(outcome.Faults[0].Lines) > 0 {
		file.Path += fmt.Sprint(":", outcome.Faults[0].Lines[0])
	}
	if verdict == Build {
		return outcome, &CourseFault{Message: file.Path + " does not build", Private: shownText(reason)}
	}
	return outcome, faultOn(file, caseName, "fails", reason)
}
