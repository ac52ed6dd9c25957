package grader_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
)

// Each solution in the archives is named after its rule, as in "forbid sort: why". It
// breaks that rule on the line that has the word BROKEN, or else keeps it.
func TestRulesAreAboutWhatCodeMeans(t *testing.T) {
	gradertest.Long(t)
	gradertest.Languages(t, func(t *testing.T, language string) {
		solutions := gradertest.Must(txtar.ParseFile("testdata/rules-" + language + ".txtar"))(t).Files
		course := "-- exercises/course.toml --\nformat = 1\ntitle = 'Rules'\nlanguages = ['go', 'python']\n"
		var rules []string
		var ids []string
		for _, solution := range solutions {
			rule, _, _ := strings.Cut(solution.Name, ":")
			if key, word, _ := strings.Cut(rule, " "); !slices.Contains(rules, rule) {
				course += strings.NewReplacer("ID", fmt.Sprint("r", len(rules)), "RULE", fmt.Sprintf("%s = [%q]", key, word)).Replace(ruleExercise)
				rules = append(rules, rule)
			}
			ids = append(ids, fmt.Sprint("r", slices.Index(rules, rule)))
		}
		g := gradertest.Grader(t, gradertest.Files(course))
		var submissions []grader.Submission
		for i, solution := range solutions {
			submissions = append(submissions, gradertest.Submit(t, g, ids[i], language, string(solution.Data)))
		}
		for i, result := range gradertest.Must(g.Grade(t.Context(), submissions...))(t).Exercises {
			before, _, isBroken := strings.Cut(string(solutions[i].Data), "BROKEN")
			line := fmt.Sprintf("line %d: ", 1+strings.Count(before, "\n"))
			if isBroken && (result.Verdict != grader.Rule || result.Score != 0 || !strings.HasPrefix(result.Message, line)) || !isBroken && result.Verdict != grader.Pass {
				t.Errorf("%s: %s, %s points: %s", solutions[i].Name, result.Verdict, result.Score, result.Message)
			}
		}
	})
}

const ruleExercise = `-- exercises/ID/exercise.toml --
title = "Nothing"
signature = "F(xs []int) int"
RULE
-- exercises/ID/README.md --
Return 0.
-- exercises/ID/hidden/tests.toml --
[[group]]
name = "all"
points = 1
case = [{ args.xs = [0, 0] }]
-- exercises/ID/ID.py --
-- exercises/ID/ID.go --
-- reference/ID/ID.py --
def f(xs): return 0
-- reference/ID/ID.go --
package main
func F(xs []int) int { return 0 }
`
