package grader_test

import (
	"slices"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
)

// Cases that run before their turn must fare as they would have in it.
func TestRunningAheadChangesNoResult(t *testing.T) {
	t.Parallel()
	files := gradertest.Files(`
-- exercises/course.toml --
format = 1
title = "Order"
languages = ["go"]
-- exercises/same/exercise.toml --
title = "Same"
signature = "Same(n int) int"
limits = { time = "400ms" }
example = [{ args = { n = 0 } }]
-- exercises/same/README.md --
Return n.
-- exercises/same/same.go --
package same
-- exercises/same/hidden/tests.toml --
group = [
  { name = "a", points = 1, case = [{ args = { n = 1 } }, { args = { n = 2 } }] },
  { name = "b", points = 2, case = [{ args = { n = 3 } }, { args = { n = 4 } }] },
  { name = "c", points = 4, case = [{ args = { n = 5 } }] },
]
-- reference/same/same.go --
package same
func Same(n int) int { return n }
`)
	own := gradertest.Grader(t, files)
	inTurn := gradertest.Must(grader.New(own.Course, grader.Options{Untrusted: true}))(t)
	t.Cleanup(inTurn.Close)
	for body, score := range map[string]int{
		"for {}": 0,
		// The process that takes over from a lost one goes on to the later groups.
		"for n == 0 {}; if n == 5 { return calls }; return n":               7,
		"for n == 0 || n == 4 {}; if n == 5 { return calls + 4 }; return n": 5,
		// A case that only seemed stuck keeps its process.
		"if n == 0 { time.Sleep(250 * time.Millisecond) }; return calls - 1": 7,
	} {
		t.Run(body, func(t *testing.T) {
			t.Parallel()
			source := `package same; import "time"; var calls int; var _ time.Time; func Same(n int) int { calls++; ` + body + "}"
			got, want := gradertest.Grade(t, own, "same", course.Go, source), gradertest.Grade(t, inTurn, "same", course.Go, source)
			alike := func(a, b grader.CaseResult) bool { return a.Verdict == b.Verdict }
			if got.Score != score || want.Score != score || !slices.EqualFunc(got.Cases, want.Cases, alike) {
				t.Errorf("want %d points; got %+v, and in turn %+v", score, got, want)
			}
		})
	}
}
