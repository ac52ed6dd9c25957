package run_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/languages"
	"example.com/etude/grader/run"
	"example.com/etude/grader/value"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

// build makes a program of a source with a function F(n int) int.
func build(t *testing.T, language, source string, trace *lang.Trace) func(n int, limit int64) run.Outcome {
	runner := gradertest.Must(run.New(run.Options{}))(t)
	t.Cleanup(runner.Close)
	signature := gradertest.Must(value.ParseSignature("F(n int) int", ""))(t)
	name := map[string]string{"go": "f.go", "python": "f.py"}[language]
	program := gradertest.Must(runner.Build(t.Context(), languages.Named(language),
		lang.Source{Files: []lang.File{{Name: name, Text: source}}, Mode: lang.CallFunctions, Signature: signature, Memory: 256 << 20, Trace: trace}))(t)[0]
	t.Cleanup(program.Close)
	session := program.Start()
	t.Cleanup(session.Close)
	return func(n int, limit int64) run.Outcome {
		call := run.Call{Input: value.Encode([]any{int64(n)}, signature.Input()), Steps: limit, Time: 5 * time.Second, Output: 1 << 20, Result: 64 << 10}
		return gradertest.Must(session.Call(t.Context(), call))(t)
	}
}

type counted struct {
	code  string
	steps int64 // beside the entry of F itself
}

// In each, items holds the numbers 0 to 9, and text is "abcde".
var counts = map[string][]counted{
	"go": {
		{"", 0},
		{"for range items {}", 10},
		{"for i := 0; i < 3; i++ { for range 2 { continue } }", 9},
		{"func() {}()", 1},
		{"i := 0\nagain: if i++; i < 5 { goto again }", 4},
		{"goto ahead\nahead:", 0},
		{"_ = slices.Index(items, 3)", 4},
		{"_ = slices.Contains(items, -1)", 10},
		{"find := slices.Index[[]int]; _ = find(items, 9) + find(items, 1)", 12},
		{"_ = slices.IndexFunc(items, func(x int) bool { return x == 1 })", 4},
		{"copy(make([]int, 40), make([]int, 40))", 10},
		{`_ = Count(text, "a") + Index(text, "b")`, 0},
	},
	"python": {
		{"pass", 0},
		{"for _ in items: pass", 10},
		{"while n > -3: n = min(n, 0) - 1", 3},
		{"[x for x in items if x for y in (1, 2)]", 28},
		{"{x: 0 for x in items}; any(x == 1 for x in items)", 12},
		{"(lambda: 0)()", 1},
		{"3 in items; -1 not in items; 3 in set(items); 3 in (1, 2)", 24},
		{"items.index(4); items.count(4); items.index(8, 7)", 17},
		{"max(items, key=items.count)", 110},
		{"list.count(items, 0); sum(items, 5); min(1, 2)", 20},
		{"'c' in text * 16; (text * 16).count('a')", 5},
		{"eval('[x for x in range(4)]')", 46},
	},
}

func TestWhatCountsAsAStep(t *testing.T) {
	t.Parallel()
	gradertest.Languages(t, func(t *testing.T, language string) {
		var source strings.Builder
		head, each, end := "items, text = list(range(10)), 'abcde'\ndef f(n):\n", "    if n == %d:\n        %s\n", "    return 0\n"
		if language == "go" {
			head = "package p\nimport (\"slices\"; . \"strings\")\nvar items, text = []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, \"abcde\"\nfunc F(n int) int {\n"
			each, end = "if n == %d {\n%s\n}\n", "return 0 }"
		}
		for i, c := range counts[language] {
			fmt.Fprintf(&source, each, i, c.code)
		}
		call := build(t, language, head+source.String()+end, nil)
		for i, c := range counts[language] {
			if got := call(i, c.steps+1); got.End != run.Returned || got.Steps != c.steps+1 {
				t.Errorf("%s: want %d steps, got %+v", c.code, c.steps+1, got)
			}
		}
		// The run stops the moment that the limit is crossed, even in a scan.
		for _, i := range []int{1, 8} {
			if got := call(i, counts[language][i].steps); got.End != run.OutOfSteps {
				t.Errorf("%s: one step short, got %+v", counts[language][i].code, got)
			}
		}
	})
}
