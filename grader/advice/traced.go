package advice

import (
	"context"
	"slices"
	"sync"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/text"
)

// buildTraced builds a solution that reports on its runs, or none in a language that cannot.
func buildTraced(ctx context.Context, g *grader.Grader, s grader.Submission) (*grader.Solution, error) {
	if !s.Lang().Full {
		return nil, nil
	}
	s.Trace = &grader.Trace{}
	return g.Build(ctx, s)
}

// startTraced begins the traced build, which in Go takes as long as all the rest
// of the study, and returns what ends and frees it.
func (st *study) startTraced(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	s := st.solution.Submission
	st.traced = sync.OnceValues(func() (*grader.Solution, error) { return buildTraced(ctx, st.grader, s) })
	go func() { _, _ = st.traced() }()
	return func() {
		cancel()
		if traced, _ := st.traced(); traced != nil {
			traced.Close()
		}
	}
}

// trace tries a sample in a fresh process. The trial is zero in a language that cannot trace.
func (st *study) trace(ctx context.Context, sample course.Case, trace grader.Trace) (grader.Trial, error) {
	traced, err := st.traced()
	if traced == nil {
		return grader.Trial{}, err
	}
	traced.Retrace(trace)
	return traced.Try(ctx, sample)
}

// places looks up the lines of a trace, and leaves out those that the files do not have.
func (st *study) places(lines ...int) (places []grader.Place) {
	for _, line := range lines {
		if place := st.solution.PlaceOf(line); place.Line > 0 && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	return places
}

// namesPattern matches a name with its fields, or else a text or a comment, in any of the languages.
var namesPattern = text.Pattern(`[\pL_][\pL\d_]*(\.[\pL_][\pL\d_]*)*|"(\\.|[^"])*"|'(\\.|[^'])*'|#.*`)

// named returns those of the variables that a line of code names, in its order.
func named(source string, variables map[string]string) (names []string) {
	for _, word := range namesPattern().FindAllString(source, -1) {
		for end := range len(word) + 1 {
			if name := word[:end]; (end == len(word) || word[end] == '.') && variables[name] != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}
