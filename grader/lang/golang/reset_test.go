package golang_test

import (
	"fmt"
	"slices"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/golang"
)

func TestRerunningChangesNoResult(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	g := gradertest.Grader(t, gradertest.Files(`
-- exercises/course.toml --
format = 1
title = "Reruns"
languages = ["go"]
-- exercises/same/exercise.toml --
title = "Same"
kind = "program"
example = [{ input = "1 and more that is never read" }]
-- exercises/same/README.md --
-- exercises/same/same.go --
package main
-- exercises/same/hidden/tests.toml --
group = [{ name = "all", points = 3, partial = true, case = [{ input = "2" }, { input = "3333" }, { input = "4" }] }]
-- reference/same/same.go --
package main
import "fmt"
func main() { var n int; fmt.Scan(&n); fmt.Println(n) }
`))
	solved := gradertest.Must(g.Cases(t.Context(), gradertest.Must(g.Course.Exercise("same"))(t), "go"))(t)
	describe := func(trial grader.Trial) string {
		return fmt.Sprintf("%s %d %q %q %s\n", trial.Verdict, trial.Outcome.Steps, trial.Outcome.Value, trial.Outcome.Printed, trial.Reason)
	}
	for name, c := range map[string]struct {
		main, more string
		reruns     bool
	}{
		"plain":            {`fmt.Println(read())`, "", true},
		"a pooled buffer":  {`fmt.Fprintf(os.Stderr, "%900d", 1); fmt.Println(read())`, "", true},
		"a map's order":    {`m := map[int]bool{}; for i := range 20 { m[i] = true }; for i := range m { print(i) }; fmt.Println(read())`, "", true},
		"unflushed":        {`n, out := read(), bufio.NewWriter(os.Stdout); fmt.Fprintln(out, n); if n < 10 { out.Flush() }`, "", true},
		"exits":            {`n := read(); fmt.Println(n); if n > 1 { os.Exit(n % 2) }`, "", true},
		"crashes":          {`n := read(); fmt.Println([]int{0, 1, 2, 3, 4}[n])`, "", true},
		"a variable":       {`sum += read(); fmt.Println(sum)`, "var sum int", false},
		"an init":          {`fmt.Println(read())`, `func init() { print("once") }`, false},
		"a goroutine":      {`c := make(chan int); go func() { c <- read() }(); fmt.Println(<-c)`, "", false},
		"a file":           {`os.WriteFile("note", nil, 0o600); fmt.Println(read())`, "", false},
		"a closed stream":  {`defer os.Stdout.Close(); fmt.Println(read())`, "", false},
		"a swapped stream": {`fmt.Println(read()); os.Stdout = os.Stderr`, "", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text := "package main\nimport (\"bufio\"; \"fmt\"; \"os\")\nfunc read() (n int) { fmt.Fscan(bufio.NewReader(os.Stdin), &n); return }\n" +
				"func main() { " + c.main + " }\n" + c.more
			solution := gradertest.Must(g.Build(t.Context(), gradertest.Submit(t, g, "same", "go", text)))(t)
			defer solution.Close()
			var together, alone []string
			for trial, err := range solution.TryEach(t.Context(), solved) {
				together = append(together, describe(gradertest.Must(trial, err)(t)))
			}
			for _, one := range solved {
				alone = append(alone, describe(gradertest.Must(solution.Try(t.Context(), one))(t)))
			}
			if !slices.Equal(together, alone) || alone[0][:4] != "pass" {
				t.Errorf("got\n%s\nand with a process for each case\n%s", together, alone)
			}
			source := lang.Source{Files: []lang.File{{Name: "same.go", Text: text}}, Mode: lang.RunMain, Signature: solution.Exercise.Signature, Keep: true}
			program := gradertest.Must(g.Runner.Build(t.Context(), golang.Language, source))(t)[0]
			defer program.Close()
			if got := program.Reset == lang.Rerun; got != c.reruns {
				t.Errorf("it is rerun: %t", got)
			}
		})
	}
}
