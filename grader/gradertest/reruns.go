package gradertest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/lang"
)

// EchoCourse returns a grader whose one exercise, "same", is a program that prints the number which it reads.
// Its inputs are 1, 2, 3333 and 4. The file and the source are those of its reference.
func EchoCourse(t testing.TB, language, file, source string) *grader.Grader {
	return Grader(t, Files(fmt.Sprintf(`
-- exercises/course.toml --
format = 1
title = "Reruns"
languages = [%q]
-- exercises/same/exercise.toml --
title = "Same"
kind = "program"
example = [{ input = "1 and more that is never read" }]
-- exercises/same/README.md --
-- exercises/same/%[2]s --
-- exercises/same/hidden/tests.toml --
group = [{ name = "all", points = 3, partial = true, case = [{ input = "2" }, { input = "3333" }, { input = "4" }] }]
-- reference/same/%[2]s --
%[3]s`, language, file, source)))
}

// TryRerun fails the test unless each case of EchoCourse goes the same way in grading as in a
// process of its own. It returns the verdicts, with a + where a process that is given one case
// after another is still there.
func TryRerun(t testing.TB, g *grader.Grader, language, source string) string {
	t.Helper()
	solution := Must(g.Build(t.Context(), Submit(t, g, "same", language, source)))(t)
	defer solution.Close()
	solved := Must(g.Cases(t.Context(), solution.Exercise, language))(t)
	describe := func(trial grader.Trial) string {
		return fmt.Sprintf("%s %d %q %q %s\n", trial.Verdict, trial.Outcome.Steps, trial.Outcome.Value, trial.Outcome.Printed, trial.Reason)
	}
	var together, alone, verdicts []string
	for trial, err := range solution.TryEach(t.Context(), solved) {
		together = append(together, describe(Must(trial, err)(t)))
	}
	program := Must(g.Runner.Build(t.Context(), solution.Lang(), lang.Source{
		Files: []lang.File{{Name: solution.Exercise.FileNames(language)[0], Text: source}},
		Mode:  lang.RunMain, Signature: solution.Exercise.Signature, Memory: 256 << 20, Keep: true,
	}))(t)[0]
	defer program.Close()
	session := program.StartReruns()
	defer session.Close()
	for i, c := range solved {
		trial := Must(solution.Try(t.Context(), c))(t)
		alone, verdicts = append(alone, describe(trial)), append(verdicts, string(trial.Verdict))
		call := cases.RunCall(c.Calls)
		if call.Steps, call.Time, call.Output = 1e8, time.Minute, 1<<20; program.Reset == lang.Rerun {
			if Must(session.Call(t.Context(), call))(t); session.Running() {
				verdicts[i] += "+"
			}
		}
	}
	if !slices.Equal(together, alone) {
		t.Errorf("got\n%s\nand with a process for each case\n%s", together, alone)
	}
	return strings.Join(verdicts, " ")
}
