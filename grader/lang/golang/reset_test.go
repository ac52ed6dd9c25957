package golang_test

import (
	"strings"
	"testing"

	"example.com/etude/grader/gradertest"
)

func TestRerunningChangesNoResult(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	g := gradertest.EchoCourse(t, "go", "same.go", "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(n) }")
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
			if got := gradertest.TryRerun(t, g, "go", text); !strings.HasPrefix(got, "pass") || strings.HasPrefix(got, "pass+") != c.reruns {
				t.Errorf("got %s", got)
			}
		})
	}
}
