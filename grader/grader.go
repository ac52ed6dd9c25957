// Package grader grades solutions against a course.
//
// There is one way through, for watch, check, verify and grade alike: build the
// solution, run it in the sandbox on each case, and hold the values that come
// back against the reference's. [Grader.Grade] is all of it.
package grader

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
)

// Options set up a Grader.
type Options struct {
	Seed *int64 // in place of the course's
	// Untrusted says that the solutions are other people's. Such a grader keeps
	// none of their builds, and leaves out exercises of the kind "tests", whose
	// results a solution could forge, unless AllowTests is set.
	Untrusted  bool
	AllowTests bool
	// Unconfined lets untrusted solutions run where they can read private files.
	Unconfined bool
	// Progress hears of one-time work that takes seconds. It may be nil.
	Progress func(message string)
}

// A Grader grades the exercises of one course. It is safe for concurrent use.
type Grader struct {
	Course *course.Course
	Runner *run.Runner
	Seed   int64

	options Options
	kept    *kept
	running *semaphore.Weighted // bounds the solutions that run, however many calls of Grade there are
}

// New returns a Grader, which the caller must close.
func New(c *course.Course, options Options) (*Grader, error) {
	runner, err := run.New(run.Options{Strict: options.Untrusted && !options.Unconfined, Progress: options.Progress})
	if err != nil {
		return nil, err
	}
	g := &Grader{Course: c, Runner: runner, Seed: c.Seed, options: options, kept: &kept{}}
	// Twice the cores, since a solution may sleep.
	g.running = semaphore.NewWeighted(int64(2 * runtime.GOMAXPROCS(0)))
	if options.Seed != nil {
		g.Seed = *options.Seed
	}
	return g, nil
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
	g.kept.close()
	g.Runner.Close()
}

// Allows reports whether the grader runs an exercise at all.
func (g *Grader) Allows(exercise *course.Exercise) bool {
	return exercise.Kind != course.Tests || !g.options.Untrusted || g.options.AllowTests
}

// Grade grades one person's submissions. A fault of etude or the course is a
// result with the verdict Error; the only error is the context's.
func (g *Grader) Grade(ctx context.Context, submissions ...Submission) (Report, error) {
	var results []Result
	var leftOut []string
	var runnable []Submission
	var places []int
	for _, submission := range submissions {
		if !g.Allows(submission.Exercise) {
			leftOut = append(leftOut, submission.Exercise.ID)
			continue
		}
		verdict, message := submission.glance()
		if verdict == "" {
			runnable, places = append(runnable, submission), append(places, len(results))
		}
		results = append(results, submission.Unrun(verdict, message))
	}
	solutions, failures := g.BuildAll(ctx, runnable, false)
	_ = Each(ctx, len(runnable), func(ctx context.Context, i int) error {
		err := failures[i]
		if err == nil {
			defer solutions[i].Close()
			results[places[i]], err = solutions[i].grade(ctx)
		}
		if err != nil {
			results[places[i]] = runnable[i].Unrun(Error, err.Error())
		}
		return nil
	})
	report := NewReport(g.Course.Pack, results...)
	report.LeftOut = leftOut
	return report, ctx.Err()
}

// Each calls do for every index below n, on all cores, and returns the first error.
func Each(ctx context.Context, n int, do func(ctx context.Context, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() error { return do(ctx, i) })
	}
	return group.Wait()
}

// Prepare does ahead of time what the first grading of an exercise would have to.
func (g *Grader) Prepare(ctx context.Context, exercise *course.Exercise, language string) error {
	if _, err := g.Cases(ctx, exercise, language); err != nil {
		return err
	}
	stub, err := g.Build(ctx, FromFile(exercise, exercise.Stubs.Prefer(language)), false)
	if err != nil {
		return err
	}
	stub.program.Warm()
	stub.Close()
	return nil
}

// A CourseFault is something wrong with a course that shows only when its code runs.
type CourseFault struct {
	Message string // fit for students
	Private string // for the author: it may hold a hidden input
}

func (f *CourseFault) Error() string {
	return f.Message + "; this is a fault of the course, and `etude verify` tells its author more"
}

// Explain returns an error's text for the course's author, with what students
// may not see.
func Explain(err error) string {
	if fault, ok := errors.AsType[*CourseFault](err); ok {
		return fmt.Sprintf("%s: %s", fault.Message, fault.Private)
	}
	return err.Error()
}
