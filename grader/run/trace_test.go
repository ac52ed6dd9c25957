package run_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
)

// Each line has the same number in both languages.
var memoized = map[string]string{
	"go": `package p
func F(n int) int {
	memo := map[int]int{}
	for i := range 2 {
		memo[i] = i + 5
	}
	if n > 0 && memo[n] > 0 {
		return memo[n]
	}
	return 1 / n
}`,
	"python": `
def f(n):
    memo = {}
    for i in range(2):
        memo[i] = i + 5

    if n > 0 and n in memo:
        return memo[n]

    return 1 // n`,
}

func written(trace []run.Event) string {
	var out strings.Builder
	for _, e := range trace {
		fmt.Fprintf(&out, "%c%d", e.Kind, e.Line)
		if e.Key != "" {
			fmt.Fprintf(&out, ":%s[%s]=%s", e.Name, e.Key, e.Text)
		} else if e.Kind == run.Variable || e.Kind == run.Return {
			fmt.Fprintf(&out, ":%s=%s", e.Name, e.Text)
		}
		out.WriteString(" ")
	}
	return out.String()
}

func TestTraceOfLines(t *testing.T) {
	gradertest.Languages(t, func(t *testing.T, language string) {
		source, ok := memoized[language]
		if !ok {
			return
		}
		call := build(t, language, source, &lang.Trace{Lines: 100})
		for n, wants := range [][]string{
			{"v0:n=0 v0:memo={0: 5, 1: 6} ", "z10 "},
			{"c2 v0:n=1 n3 v0:memo={} n4 ", "v0:i=1 ", "n5 p5:memo[1]=6 ", "n7 f7:memo[1]=6 n8 f8:memo[1]=6 r8:=6 "},
			{"n7 m7:memo[2]= n10 r10:=0 "},
		} {
			got := written(call(n, 0).Trace)
			for _, want := range wants {
				if !strings.Contains(got, want) {
					t.Errorf("F(%d): got %s\nwant in it %s", n, got, want)
				}
			}
		}
		if o := build(t, language, source, &lang.Trace{Lines: 2})(1, 0); !strings.HasSuffix(written(o.Trace), "n4 x0 ") || o.End != run.Returned {
			t.Errorf("a full trace: got %s, end %d", written(o.Trace), o.End)
		}
	})
}

func TestTraceOfCosts(t *testing.T) {
	sources := map[string]string{
		"go": `package p; import "slices"
func F(n int) int {
	seen := make([]int, 0)
	for i := range n {
		if !slices.Contains(seen, i) {
			seen = append(seen, i)
		}
	}
	return len(seen)
}`,
		"python": `
def f(n):
    seen = []
    for i in range(n):
        if i not in seen:
            seen.append(i)
    return len(seen)`,
	}
	gradertest.Languages(t, func(t *testing.T, language string) {
		source, ok := sources[language]
		if !ok {
			return
		}
		o := build(t, language, source, &lang.Trace{Costs: 50})(300, 0)
		var searched, longest int64
		for _, e := range o.Trace {
			if e.Line == 5 && run.Work(e.Name) == run.Search {
				searched, longest = searched+e.Cells[0], max(longest, e.Cells[1])
			}
		}
		if plain := build(t, language, source, nil)(300, 0).Steps; o.Steps != plain || searched*10 < plain*9 || searched > plain || longest < 290 {
			t.Errorf("%d steps, and %d untraced; %d in searches of up to %d", o.Steps, plain, searched, longest)
		}
	})
}

func TestTraceOfCacheHits(t *testing.T) {
	gradertest.NeedLanguage(t, "python")
	const source = "import functools\n@functools.lru_cache\ndef f(n):\n    return n and f(0) + f(0)"
	trace := build(t, "python", source, &lang.Trace{})(1, 0).Trace
	if got := written(trace); got != "c2 c2 r4:=0 h2 r0:=0 r4:=0 " || fmt.Sprint(trace[0].Cells) != "[1 128]" {
		t.Errorf("got %s, through the cache %v", got, trace[0].Cells)
	}
}
