package java_test

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/java"
)

//go:embed testdata/reruns.txtar
var reruns string

func TestRerunningChangesNoResult(t *testing.T) {
	gradertest.Long(t)
	gradertest.Need(t, "javac")
	t.Parallel()
	files := gradertest.Files(reruns)
	g := gradertest.Grader(t, files)
	solved := gradertest.Must(g.Cases(t.Context(), gradertest.Must(g.Course.Exercise("same"))(t), "java"))(t)
	describe := func(trial grader.Trial) string {
		return fmt.Sprintf("%s %d %q %q %s", trial.Verdict, trial.Outcome.Steps, trial.Outcome.Value, trial.Outcome.Printed, trial.Reason)
	}
	for name, file := range files {
		if strings.Contains(name, "/") {
			continue
		}
		t.Run(name, func(t *testing.T) {
			head, body, _ := strings.Cut(string(file.Data), "\n")
			text := "import java.io.*; import java.util.*; import java.util.stream.*;\npublic class Same {\n" +
				"static int read() { return new Scanner(System.in).nextInt(); }\n" + body + "}\n"
			solution := gradertest.Must(g.Build(t.Context(), gradertest.Submit(t, g, "same", "java", text)))(t)
			defer solution.Close()
			var together, alone, got []string
			for trial, err := range solution.TryEach(t.Context(), solved) {
				together = append(together, describe(gradertest.Must(trial, err)(t)))
			}
			program := gradertest.Must(g.Runner.Build(t.Context(), java.Language, lang.Source{
				Files: []lang.File{{Name: "Same.java", Text: text}}, Mode: lang.RunMain, Signature: solution.Exercise.Signature, Memory: 256 << 20,
			}))(t)[0]
			defer program.Close()
			session := program.StartReruns()
			defer session.Close()
			for _, c := range solved {
				trial := gradertest.Must(solution.Try(t.Context(), c))(t)
				alone, got = append(alone, describe(trial)), append(got, string(trial.Verdict))
				call := cases.RunCall(c.Calls)
				call.Steps, call.Time, call.Output = 1e6, time.Minute, 1<<20
				if program.Reset == lang.Rerun {
					if gradertest.Must(session.Call(t.Context(), call))(t); session.Running() {
						got[len(got)-1] += "+"
					}
				}
			}
			if !slices.Equal(together, alone) {
				t.Errorf("got\n%s\nand with a JVM for each case\n%s", strings.Join(together, "\n"), strings.Join(alone, "\n"))
			}
			if got := strings.Join(got, " "); got != head {
				t.Errorf("got %s, want %s\n%s", got, head, strings.Join(alone, "\n"))
			}
		})
	}
}
