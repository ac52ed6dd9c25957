// Package grader grades solutions against a course.
//
// There is one way through, for watch, check, verify and grade alike: get the solved
// cases, build, run each case and judge it, and add up. It starts at [Grader.Grade].
package grader

import (
	"cmp"
	"context"
	"runtime"

	"golang.org/x/sync/semaphore"

	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
)

// A Grader grades the exercises of one course. It is safe for concurrent use.
type Grader struct {
	cases.Maker
	Course  *course.Course
	Options Options

	slots     *semaphore.Weighted // one is held for each solution that is built or runs, however many calls of Grade there are
	slotCount int64
}

// New returns a Grader, which the caller must close.
func New(c *course.Course, options Options) (*Grader, error) {
	runner, err := run.New(run.Options{Strict: options.Untrusted && !options.Unconfined, Progress: options.Progress})
	if err != nil {
		return nil, err
	}
	// Twice the cores, since a solution may sleep. The sandbox has lowered them to what the machine allows.
	slotCount := int64(2 * runtime.GOMAXPROCS(0))
	maker := cases.New(runner, *cmp.Or(options.Seed, &c.Seed))
	return &Grader{Maker: maker, Course: c, Options: options, slots: semaphore.NewWeighted(slotCount), slotCount: slotCount}, nil
}

// WithSeed returns a Grader that draws other inputs and shares all else with g.
// Only g is to be closed.
func (g *Grader) WithSeed(seed int64) *Grader {
	other := *g
	other.Seed = seed
	return &other
}

// Close ends every process and removes every temporary file.
func (g *Grader) Close() {
	g.Maker.Close()
	g.Runner.Close()
}

// Prepare does ahead of time what the first grading of an exercise would have to.
func (g *Grader) Prepare(ctx context.Context, e *course.Exercise, language string) error {
	if _, err := g.Cases(ctx, e, language); err != nil {
		return err
	}
	stub, err := g.Build(ctx, FromFile(e, e.Stubs.Prefer(language)))
	if err == nil {
		stub.build.Hidden.Warm(ctx)
		stub.Close()
	}
	return err
}
