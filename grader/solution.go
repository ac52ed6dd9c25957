package grader

import (
	"context"
	"time"

	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
)

// A case has stalled after so long, and so many times the reference's time.
const stallTime, stallFactor = 40 * time.Millisecond, 10

// A Solution is a submission that has been built, whether or not with success.
// It is not safe for concurrent use.
type Solution struct {
	Submission

	grader   *Grader
	build    *run.Build
	judge    *cases.Judge
	sessions run.Sessions

	batched   []run.Outcome // of the next cases, which have run already
	early     []*earlyRun   // of a program's next cases, which have begun already
	reruns    *run.Session  // of a program's cases, while they share a process
	discarded int           // runs there that were repeated in a fresh process
	unbatched bool          // a batch has failed
	outline   lang.Outline  // once a rule has needed it
}

// Build builds one submission, to be tried on any case. The caller must close the solution.
func (g *Grader) Build(ctx context.Context, submission Submission) (*Solution, error) {
	solutions, failures := g.BuildAll(ctx, []Submission{submission})
	return solutions[0], failures[0]
}

// BuildAll builds the submissions of each language together. It gives each
// either a solution or an error.
func (g *Grader) BuildAll(ctx context.Context, submissions []Submission) ([]*Solution, []error) {
	orders := make([]run.Order, len(submissions))
	for i, s := range submissions {
		source := lang.Source{Files: s.sourceFiles(), Memory: int64(s.limits().Memory), Seed: g.Seed, Trace: s.Trace, Keep: !g.Options.Untrusted && !s.skipCache}
		orders[i] = cases.Order(s.Exercise, s.Language, source)
	}
	builds, failures := g.Runner.BuildAll(ctx, orders)
	solutions := make([]*Solution, len(submissions))
	for i, s := range submissions {
		if builds[i] != nil {
			solutions[i] = &Solution{Submission: s, grader: g, build: builds[i], judge: g.Judge(s.Exercise, s.Language), sessions: builds[i].Start()}
		}
	}
	return solutions, failures
}

// call makes a call of a case, in the process of those before it if the kind shares one.
func (s *Solution) call(ctx context.Context, c course.Case, call run.Call) (run.Outcome, error) {
	if len(s.batched) > 0 {
		outcome := s.batched[0]
		s.batched = s.batched[1:]
		return outcome, nil
	}
	if s.Stalled != nil {
		defer time.AfterFunc(stallTime+stallFactor*c.CPU, s.Stalled).Stop()
	}
	if len(s.early) > 0 {
		return s.takeEarlyRun()
	}
	if s.reruns != nil {
		return s.reruns.Call(ctx, call)
	}
	return s.sessions.For(!c.IsExample()).Call(ctx, call)
}

// Restart makes the next trial start a fresh process.
func (s *Solution) Restart() {
	s.sessions.Close()
	s.endReruns()
	s.batched = nil
}

// Reseed makes the next trial start a fresh process, whose chance follows from the seed.
func (s *Solution) Reseed(seed int64) {
	s.Restart()
	s.build.For(false).Source.Seed, s.build.For(true).Source.Seed = seed, seed
}

// Retrace makes the next trial start a fresh process, which reports something else. The
// solution must have been built with a trace, and neither may follow a board.
func (s *Solution) Retrace(trace Trace) {
	s.Restart()
	s.Trace, s.build.For(false).Source.Trace, s.build.For(true).Source.Trace = &trace, &trace, &trace
}

// Close ends the solution's processes and frees its files.
func (s *Solution) Close() {
	s.Restart()
	s.judge.Close()
	s.build.Close()
}
