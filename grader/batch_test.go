package grader_test

import (
	"slices"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
)

func TestBatchesChangeNoResult(t *testing.T) {
	t.Parallel()
	g := gradertest.Grader(t, gradertest.Files(`
-- exercises/course.toml --
format = 1
title = "Batches"
languages = ["go", "python"]
-- exercises/same/exercise.toml --
title = "Same"
signature = "Same(n int) int"
limits = { time = "50ms", output = "4KiB" }
example = [{ args = { n = 0 } }]
-- exercises/same/README.md --
Return n.
-- exercises/same/same.go --
package same
-- exercises/same/same.py --
-- exercises/same/hidden/generate.go --
package hidden
import "math/rand/v2"
func Generate(size int, rng *rand.Rand) int { return size }
-- exercises/same/hidden/tests.toml --
group = [
  { name = "a", points = 1, sizes = [1, 2, 3], repeat = 20 },
  { name = "b", points = 2, sizes = [4, 5], repeat = 20, partial = true },
]
-- reference/same/same.go --
package same
func Same(n int) int { return n }
-- reference/same/same.py --
def same(n): return n
`))
	// Each runs with the number of calls so far in calls.
	bodies := map[string][]string{
		"go": {"", "if calls == 30 { n++ }", "if calls == 30 { panic(1) }", "for calls == 70 {}", "print(string(make([]byte, 1000)))",
			"if n == 3 { print(string(make([]byte, 5000))) }"},
		"python": {"pass", "n += calls == 30", "1 / (calls - 30)", "while calls == 70: pass", "print('x' * 1000)",
			"if n == 3: print('x' * 5000)", "if calls == 30: __import__('os')._exit(0)"},
	}
	frames := map[string][2]string{
		"go":     {"package same\nvar calls int\nfunc Same(n int) int { calls++\n", "\nreturn n }"},
		"python": {"calls = 0\ndef same(n):\n global calls\n calls += 1\n ", "\n return n"},
	}
	gradertest.Languages(t, func(t *testing.T, language string) {
		for i, body := range bodies[language] {
			s := gradertest.Submit(t, g, "same", language, frames[language][0]+body+frames[language][1])
			together := gradertest.Must(g.Cases(t.Context(), s.Exercise, language))(t)
			apart := slices.Clone(together)
			for i := range apart {
				apart[i].Repeated = false
			}
			solution := gradertest.Must(g.Build(t.Context(), s))(t)
			got := gradertest.Must(solution.Score(t.Context(), together))(t)
			solution.Restart()
			want := gradertest.Must(solution.Score(t.Context(), apart))(t)
			solution.Close()
			alike := func(a, b grader.CaseResult) bool {
				return a.Verdict == b.Verdict && a.Steps == b.Steps && a.Message == b.Message
			}
			if got.Score != want.Score || !slices.EqualFunc(got.Cases, want.Cases, alike) || (got.Verdict == grader.Pass) != (i == 0 || i == 4) {
				t.Errorf("%s: got %+v\nand one by one %+v", body, got, want)
			}
		}
	})
}
