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
	// shownTests is built apart from the hidden tests, so that a build or a
	// run whose output is shown holds nothing of them.
	shownTests *run.Program
	session    *run.Session
	checker    *run.Session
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
	type order struct {
		sources []lang.Source
		targets []**run.Program
		indexes []int
	}
	solutions, failures := make([]*Solution, len(submissions)), make([]error, len(submissions))
	orders := map[string]order{}
	for i, submission := range submissions {
		s := &Solution{Submission: submission, grader: g}
		o := orders[s.Language]
		sources := s.sources(trace)
		o.sources, o.indexes = append(o.sources, sources...), append(o.indexes, i)
		o.targets = append(o.targets, []**run.Program{&s.program, &s.shownTests}[:len(sources)]...)
		solutions[i], orders[s.Language] = s, o
	}
	for language, o := range orders {
		programs, err := g.build(ctx, language, o.sources...)
		for i, program := range programs {
			*o.targets[i] = program
		}
		for _, i := range o.indexes {
			if failures[i] = err; err != nil {
				solutions[i] = nil
			}
		}
	}
	return solutions, failures
}

func (g *Grader) build(ctx context.Context, language string, sources ...lang.Source) ([]*run.Program, error) {
	builder, err := g.Runner.Language(g.Course, language)
	if err != nil {
		return nil, err
	}
	return g.Runner.Build(ctx, builder, sources...)
}

// sources returns what to build: the solution, and where there are hidden tests
// a second one without them.
func (s *Solution) sources(trace bool) []lang.Source {
	e := s.Exercise
	source := lang.Source{
		Name: e.Course.FileName(e.ID, s.Language), Text: s.Text, Kind: e.Kind, Signature: e.Signature,
		Memory: int64(e.Limits.Memory), Keep: !s.grader.options.Untrusted, Trace: trace,
	}
	if trace && e.View != course.CallsView && len(e.Examples) > 0 {
		args, _ := value.Decode(e.Examples[0].Input, e.Signature.Input())
		source.Cells, source.Maze = int(value.Count(args.([]any)[0])), e.View == course.PathView
	}
	source.Tests = e.TestsFor(s.Language, false)
	hidden := source
	if hidden.Tests = e.TestsFor(s.Language, true); hidden.Tests == nil {
		return []lang.Source{source}
	}
	return []lang.Source{hidden, source}
}

// programFor returns the build that runs a case of the group.
func (s *Solution) programFor(group string) *run.Program {
	if s.shownTests != nil && group == course.ExampleGroup {
		return s.shownTests
	}
	return s.program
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
	s.Restart()
	s.closeChecker()
	if s.shownTests != nil {
		s.shownTests.Close()
	}
	s.program.Close()
}

func (s *Solution) closeChecker() {
	if s.checker != nil {
		s.checker.Close()
	}
}
