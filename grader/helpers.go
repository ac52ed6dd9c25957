package grader

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"time"

	"example.com/etude/grader/cache"
	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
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

const unbuildable = " does not build"

// callOwn calls the course's own code, with room to spare. Anything but an
// answer is a fault of the course.
func callOwn(ctx context.Context, session *run.Session, e *course.Exercise, file course.File, caseName string, input []byte) (run.Outcome, error) {
	call := run.Call{
		Input: input, Time: referenceShare * time.Duration(max(e.Limits.Time, course.DefaultLimits.Time)),
		Output: course.MaxData, Result: value.MaxBytes,
	}
	outcome, err := session.Call(ctx, call)
	if err != nil || outcome.End == run.Returned || outcome.End == run.Failed {
		return outcome, err
	}
	verdict, _, reason := mishap(outcome, call, e.Limits.Memory)
	if outcome.End == run.Faulted && len(outcome.Faults[0].Lines) > 0 {
		file.Path += fmt.Sprint(":", outcome.Faults[0].Lines[0])
	}
	if verdict == Build {
		return outcome, &CourseFault{file.Path + unbuildable, shownText(reason)}
	}
	return outcome, faultOn(file, caseName, "fails", reason)
}

func faultOn(file course.File, caseName, what, private string) error {
	return &CourseFault{fmt.Sprintf("%s %s on %q", file.Path, what, caseName), shownText(private)}
}

// A Draw asks the generator for one input, which depends on nothing but these,
// the seed and the exercise's id. So mending one test moves no other.
type Draw struct {
	Group string
	Size  int
	Turn  int // among equal sizes, from 0
}

// Draws returns a draw for each of the sizes.
func Draws(group string, sizes []int) []Draw {
	draws, turns := make([]Draw, len(sizes)), map[int]int{}
	for i, size := range sizes {
		draws[i] = Draw{group, size, turns[size]}
		turns[size]++
	}
	return draws
}

// Generate makes the input of a case. Each draw has a process of its own, so
// that a generator's globals cannot tie one input to another.
func (g *Grader) Generate(ctx context.Context, e *course.Exercise, draw Draw) (course.Case, error) {
	program, err := g.helper(ctx, e, *e.Generator, e.Signature.Generator())
	if err != nil {
		return course.Case{}, err
	}
	session := program.Start()
	defer session.Close()
	return g.generateIn(ctx, session, e, draw)
}

func (g *Grader) generateIn(ctx context.Context, session *run.Session, e *course.Exercise, draw Draw) (course.Case, error) {
	c := course.Case{Name: "size " + text.Number(draw.Size), Group: draw.Group, Size: draw.Size}
	if draw.Turn > 0 {
		c.Name += fmt.Sprintf(" (%d)", draw.Turn+1)
	}
	signature := e.Signature.Generator()
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %q %q %d %d", g.Seed, e.ID, draw.Group, draw.Size, draw.Turn))
	seed := int64(binary.LittleEndian.Uint64(sum[:]))
	outcome, err := callOwn(ctx, session, e, *e.Generator, c.Name, value.Encode([]any{int64(draw.Size), seed}, signature.Input()))
	if err != nil {
		return c, err
	}
	args, err := value.Decode(outcome.Value, signature.Output())
	if err != nil {
		return c, faultOn(*e.Generator, c.Name, "does not return the arguments of "+e.Signature.Name, err.Error())
	}
	c.Input = value.Encode(spread(args, len(signature.Results)), e.Signature.Input())
	return c, nil
}
