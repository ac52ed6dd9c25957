package grader

import (
	"context"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/value"
)

// A Solution is a submission that has been built, whether or not with success.
// It is not safe for concurrent use.
type Solution struct {
	Submission

	grader  *Grader
	program *run.Program
	// shown runs the examples. It is another than program where there are hidden
	// tests, so that a build or a run whose output is shown holds nothing of them.
	shown   *run.Program
	session *run.Session
	checker *run.Session
}

// Build builds one submission, to be tried on any case. With trace, each trial
// has the events of the run. The caller must close the solution.
func (g *Grader) Build(ctx context.Context, submission Submission, trace bool) (*Solution, error) {
	solutions, failures := g.BuildAll(ctx, []Submission{submission}, trace)
	return solutions[0], failures[0]
}

// BuildAll builds the submissions of each language together. It gives each
// either a solution or an error.
func (g *Grader) BuildAll(ctx context.Context, submissions []Submission, trace bool) ([]*Solution, []error) {
	solutions, failures := make([]*Solution, len(submissions)), make([]error, len(submissions))
	needs, byLanguage := make([][]lang.Source, len(submissions)), map[string][]int{}
	for i, s := range submissions {
		needs[i], byLanguage[s.Language] = sources(s, !g.Options.Untrusted, trace), append(byLanguage[s.Language], i)
	}
	for language, members := range byLanguage {
		var together []lang.Source
		for _, i := range members {
			together = append(together, needs[i]...)
		}
		programs, err := g.build(ctx, language, together...)
		for _, i := range members {
			if failures[i] = err; err == nil {
				solutions[i], programs = g.solution(submissions[i], programs[:len(needs[i])]), programs[len(needs[i]):]
			}
		}
	}
	return solutions, failures
}

// solution puts a submission together with the programs of its sources.
func (g *Grader) solution(s Submission, programs []*run.Program) *Solution {
	return &Solution{Submission: s, grader: g, program: programs[0], shown: programs[len(programs)-1]}
}

func (g *Grader) build(ctx context.Context, language string, sources ...lang.Source) ([]*run.Program, error) {
	return g.Runner.Build(ctx, g.Course.Lang(language), sources...)
}

// sources returns what to build: the solution, and where there are hidden tests
// a second one without them.
func sources(s Submission, keep, trace bool) []lang.Source {
	e := s.Exercise
	source := lang.Source{
		Files: s.sourceFiles(), Mode: lang.Mode(e.Kind), Seed: e.Course.Seed, Signature: e.Signature,
		Memory: int64(e.Limits.Memory), Keep: keep, Trace: trace,
	}
	if trace && e.View != course.CallsView && len(e.Examples) > 0 {
		source.Cells, source.Maze = int(value.Count(e.Args(e.Examples[0])[0])), e.View == course.PathView
	}
	source.Tests = e.TestsFor(s.Language, false)
	hidden := source
	hidden.Hidden = true
	if hidden.Tests = e.TestsFor(s.Language, true); hidden.Tests == nil {
		return []lang.Source{source}
	}
	return []lang.Source{hidden, source}
}

// programFor returns the build that runs a case of the group.
func (s *Solution) programFor(group string) *run.Program {
	if group == course.ExampleGroup {
		return s.shown
	}
	return s.program
}

// sessionFor returns the run of calls that a case joins. Tests have a process
// each, and not all of the same build.
func (s *Solution) sessionFor(c course.Case) *run.Session {
	if s.session == nil || s.Exercise.Kind == course.Tests {
		s.session = s.programFor(c.Group).Start()
	}
	return s.session
}

// Restart makes the next trial start a fresh process.
func (s *Solution) Restart() {
	if s.session != nil {
		s.session.Close()
		s.session = nil
	}
}

// Close ends the solution's processes and frees its files.
func (s *Solution) Close() {
	s.stop()
	s.shown.Close()
	s.program.Close()
}

// stop ends its processes, and its checker's.
func (s *Solution) stop() {
	s.Restart()
	if s.checker != nil {
		s.checker.Close()
	}
}
