// Package grader grades solutions against a course.
//
// There is one way through, for watch, check, verify and grade alike: build the
// solution, run it in the sandbox on each case, and hold the values that come
// back against the reference's. [Grader.Grade] is all of it.
package grader

import (
	"context"
	"runtime"

	"golang.org/x/sync/semaphore"

	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
)

// A Grader grades the exercises of one course. It is safe for concurrent use.
type Grader struct {
	Course  *course.Course
	Options Options
	Runner  *run.Runner
	Seed    int64

	kept    *kept
	running *semaphore.Weighted            // bounds the solutions that run, however many calls of Grade there are
	drew    func(key string, input []byte) // hears of each generated input, if it is not nil
}

// New returns a Grader, which the caller must close.
func New(c *course.Course, options Options) (*Grader, error) {
	runner, err := run.New(run.Options{Strict: options.Untrusted && !options.Unconfined, Progress: options.Progress})
	if err != nil {
		return nil, err
	}
	g := &Grader{Course: c, Runner: runner, Seed: c.Seed, Options: options, kept: &kept{slots: map[string]slot{}}}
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

// Grade grades one person's submissions. A fault of etude or the course is a
// result with the verdict Error; the only error is the context's.
func (g *Grader) Grade(ctx context.Context, submissions ...Submission) (Report, error) {
	var allowed []Submission
	var results []Result
	var leftOut []string
	for _, s := range submissions {
		if g.Options.Allows(s.Exercise) {
			allowed, results = append(allowed, s), append(results, s.EmptyResult(s.precheck()))
		} else {
			leftOut = append(leftOut, s.Exercise.ID)
		}
	}
	g.complete(ctx, allowed, results)
	report := NewReport(g.Course.Pack, results...)
	report.LeftOut = leftOut
	return report, ctx.Err()
}

// complete builds and runs the submissions whose result has no verdict yet.
func (g *Grader) complete(ctx context.Context, submissions []Submission, results []Result) {
	var pending []Submission
	var targets []*Result
	for i, s := range submissions {
		if results[i].Verdict == "" {
			pending, targets = append(pending, s), append(targets, &results[i])
		}
	}
	defer g.getReady(ctx, pending)()
	solutions, failures := g.BuildAll(ctx, pending, false)
	_ = Each(ctx, len(pending), func(ctx context.Context, i int) error {
		err := failures[i]
		if err == nil {
			defer solutions[i].Close()
			*targets[i], err = solutions[i].grade(ctx)
		}
		if err != nil {
			*targets[i] = pending[i].EmptyResult(Error, err.Error())
		}
		return nil
	})
}
