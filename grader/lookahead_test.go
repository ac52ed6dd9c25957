package grader_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
)

// On one core no case runs ahead of its turn.
func TestRunningAheadChangesNoResult(t *testing.T) {
	gradertest.NeedLanguage(t, "python")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	g := gradertest.Grader(t, gradertest.Files(`
-- exercises/course.toml --
format = 1
title = "Ahead"
languages = ["python"]
-- exercises/same/exercise.toml --
title = "Same"
kind = "program"
limits = { time = "200ms" }
example = [{ input = "0" }, { input = "1" }]
-- exercises/same/README.md --
Print the number.
-- exercises/same/same.py --
-- exercises/same/hidden/tests.toml --
group = [
  { name = "a", points = 1, case = [{ input = "2" }, { input = "3" }, { input = "4" }] },
  { name = "b", points = 3, case = [{ input = "5" }, { input = "6" }, { input = "7" }], partial = true },
]
-- reference/same/same.py --
print(input())
`))
	for body, want := range map[string]string{
		"pass":                         "pass pass pass pass pass pass pass pass",
		"n += n in (3, 6)":             "pass pass pass wrong pass pass wrong pass",
		"1 / (n % 3 - 2)":              "pass pass crash skipped skipped crash pass pass",
		"while n in (0, 3, 4): pass":   "slow skipped pass slow skipped pass pass pass",
		"n += id(open('f', 'x')) == 0": "pass pass pass pass pass pass pass pass",
	} {
		s := gradertest.Submit(t, g, "same", "python", "n = int(input())\n"+body+"\nprint(n)\n")
		solved := gradertest.Must(g.Cases(t.Context(), s.Exercise, "python"))(t)
		solution := gradertest.Must(g.Build(t.Context(), s))(t)
		score := func(cores int) (verdicts, rest []string) {
			runtime.GOMAXPROCS(cores)
			result := gradertest.Must(solution.Score(t.Context(), solved))(t)
			for _, c := range result.Cases {
				verdicts, rest = append(verdicts, string(c.Verdict)), append(rest, fmt.Sprint(c.Name, c.Verdict, c.Steps, c.Message, result.Score))
			}
			return verdicts, rest
		}
		verdicts, ahead := score(4)
		if _, inTurn := score(1); strings.Join(verdicts, " ") != want || !slices.Equal(ahead, inTurn) {
			t.Errorf("%s: got %q\nand one by one %q", body, ahead, inTurn)
		}
		runtime.GOMAXPROCS(4)
		for trial, err := range solution.TryEach(t.Context(), solved) {
			if err != nil || trial.Case.Name == solved[3].Name {
				break
			}
		}
		if trial := gradertest.Must(solution.Try(t.Context(), solved[1]))(t); trial.Verdict != grader.Pass {
			t.Errorf("%s: after a loop that was left early, a case gets %s", body, trial.Verdict)
		}
		solution.Close()
	}
}
