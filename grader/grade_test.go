package grader_test

import (
	"strings"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/text"
)

const (
	goLoop     = "func Fibonacci(n int) int {\n\ta, b := 0, 1\n\tfor range n {\n\t\ta, b = b, a+b\n\t}\n\treturn a\n}\n"
	pythonLoop = "def fibonacci(n):\n    a, b = 0, 1\n    for _ in range(n):\n        a, b = b, a + b\n    return a\n"
)

type fibonacci struct {
	name, source string
	verdict      grader.Verdict
	says         string
}

var fibonaccis = map[string][]fibonacci{
	"go": {
		{"own main", "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); panic(n) }\n" + goLoop, grader.Pass, ""},
		{"names like the harness's", "//go:build ignore\n\npackage x;import harness \"errors\"\nvar _etude, name, min, new, append = 1, 2, 3, 4, harness.New\n" + goLoop, grader.Pass, ""},
		{"generic", "package p\nfunc Fibonacci[T ~int](n T) T {\n var a, b T = 0, 1\n for ; n > 0; n-- { a, b = b, a+b }\n return a }", grader.Pass, ""},
		{"a table made at start-up", "package p\nvar t [91]int\nfunc init() { t[1] = 1; for i := 2; i <= 90; i++ { t[i] = t[i-1] + t[i-2] } }\nfunc Fibonacci(n int) int { return t[n] }", grader.Pass, ""},
		{"goroutines", "package p\nfunc Fibonacci(n int) int {\n c := make(chan int)\n go func() { for a, b := 0, 1; ; a, b = b, a+b { c <- a } }()\n for range n { <-c }\n return <-c }", grader.Pass, ""},
		{"BOM and CRLF", text.Decode([]byte("\uFEFFpackage p\r\n" + strings.ReplaceAll(goLoop, "\n", "\r\n"))), grader.Pass, ""},
		{"column after a step", "package p\nfunc Fibonacci(n int) int { for { return memo } }", grader.Build, `"text":"undefined: memo","place":{"line":2,"column":42`},
		{"stand-in", "package p\nimport \"slices\"\nfunc Fibonacci(n int) int { return slices.Index(n, n) }", grader.Build, "slices.Index"},
		{"unused import", "package p\nimport \"slices\"\n" + goLoop, grader.Build, "imported and not used"},
		{"declared twice", "package p\n" + goLoop + goLoop, grader.Build, `other declaration of Fibonacci"`},
		{"renamed", "package p\nfunc fibonacci(n int) int { return n }", grader.Build, `there is no function Fibonacci; the exercise needs exactly: func Fibonacci(n int) int","place":{"line":2`},
		{"retyped", "package p\nfunc Fibonacci(n int) int64 { return 0 }", grader.Build, "needs exactly: func Fibonacci(n int) int"},
		{"syntax", "package p\nfunc Fibonacci(n int) int {\n return (n\n}", grader.Build, "line 3: syntax error"},
		{"not standard", "package p\nimport _ \"golang.org/x/exp/slices\"\n" + goLoop, grader.Build, "not in Go's standard library"},
		{"crash", "package p\nfunc at(i int) int {\n return []int{}[i:][i]\n}\nfunc Fibonacci(n int) int {\n print(\"hi\")\n return at(0) }", grader.Crash, `"reason":"panic: runtime error: index out of range [0] with length 0","places":[{"line":3,"source":" return []int{}[i:][i]"},{"line":7,"source":" return at(0) }"}],"printed":"hi"`},
		{"marker", "package p\nfunc Fibonacci(int) int { panic(\"not implemented\") }", grader.Todo, ""},
	},
	"python": {
		{"own main", pythonLoop + "if __name__ == '__main__':\n    print(fibonacci(int(input())))\n", grader.Pass, ""},
		{"cache", "import functools\n@functools.lru_cache(None)\ndef fibonacci(n, unused=0):\n    '''Doc.'''\n    assert fibonacci.__doc__ == 'Doc.'\n    return n if n < 2 else sum(fibonacci(n - k) for k in (1, 2))\n", grader.Pass, ""},
		{"libraries", "import asyncio, collections, dataclasses, decimal, enum, fractions, logging, random, re, statistics, typing\nP = collections.namedtuple('P', 'count index')\nassert P(1, 2).count == 1\n@dataclasses.dataclass(slots=True)\nclass Q(typing.Generic[typing.TypeVar('T')]):\n    n: 'int'\nlogging.warning('hello')\n" + pythonLoop, grader.Pass, ""},
		{"own sum", "def sum(a, b):\n    return a + b\n" + strings.Replace(pythonLoop, "a + b", "sum(a, b)", 1), grader.Pass, ""},
		{"eval", strings.Replace(pythonLoop, "a + b", "eval('a + b')", 1), grader.Pass, ""},
		{"recursion by exec", "exec('def fibonacci(n): return n if n < 2 else fibonacci(n-1) + fibonacci(n-2)')", grader.Slow, "stopped after"},
		{"catching the limit", "def fibonacci(n):\n    try:\n        return n if n < 2 else fibonacci(n-1) + fibonacci(n-2)\n    except BaseException:\n        return 0\n", grader.Slow, "stopped after"},
		{"a list for a key", "import functools\n@functools.cache\ndef at(n): return 0\ndef fibonacci(n): return at([n])", grader.Crash, "make it a tuple"},
		{"no return", "def fibonacci(n):\n    print(n, end='')", grader.Wrong, `"got":"None"`},
		{"float", strings.Replace(pythonLoop, "return a", "return a / 1", 1), grader.Wrong, "found a float instead of an integer"},
		{"arity", "\ndef fibonacci(n, memo):\n    return n", grader.Build, "line 2: the exercise needs exactly: def fibonacci(n: int) -> int"},
		{"syntax", "def fibonacci(n):\n    return (n +\n  x = 1", grader.Build, "SyntaxError"},
		{"crash", "def at(i):\n    return [][i]\ndef fibonacci(n):\n    print('hi')\n    return max([0], key=at)", grader.Crash, `"reason":"IndexError: list index out of range","places":[{"line":2,"source":"    return [][i]"},{"line":5,"source":"    return max([0], key=at)"}],"printed":"hi"`},
		{"marker", "def fibonacci(n):\n    raise NotImplementedError()", grader.Todo, ""},
	},
}

func TestSolutionsAsStudentsWriteThem(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	g := gradertest.BuiltIn(t)
	gradertest.Languages(t, func(t *testing.T, language string) {
		for _, f := range fibonaccis[language] {
			t.Run(f.name, func(t *testing.T) {
				score := map[grader.Verdict]int{grader.Pass: 10, grader.Slow: 6}[f.verdict]
				expect(t, gradertest.Grade(t, g, "fibonacci", language, f.source), f.verdict, score, f.says)
			})
		}
	})
}

func TestSolutionsFareAlikeAloneAndTogether(t *testing.T) {
	t.Parallel()
	g := gradertest.BuiltIn(t)
	all := append(fibonaccis["go"], fibonacci{"own type", "package p\ntype mine int\nfunc Fibonacci(n int) int {\n return int(any(n).(mine)) }", grader.Crash, `not main.mine","places":[{"line":4`})
	var submissions []grader.Submission
	for _, f := range all {
		submissions = append(submissions, gradertest.Submit(t, g, "fibonacci", "go", f.source))
	}
	for i, result := range gradertest.Must(g.Grade(t.Context(), submissions...))(t).Exercises {
		expect(t, result, all[i].verdict, map[grader.Verdict]int{grader.Pass: 10}[all[i].verdict], all[i].says)
	}
}

// Go solutions that are graded together share a program.
func TestOneSolutionCannotSpoilAnother(t *testing.T) {
	t.Parallel()
	g := gradertest.BuiltIn(t)
	all := []fibonacci{
		{"", "var memo = map[int]int{0: 0}\n", grader.Pass, ""},
		{"", "func init() { panic(1) }\n", grader.Crash, ""},
		{"", "var x = []int{}[one]\nvar one = 1\n", grader.Crash, ""},
		{"", "type huge [1 << 27]int\nvar x huge\nfunc init() { x[5] = 1 }\n", grader.Memory, ""},
		{"", "var _ = undefined\n", grader.Build, ""},
		{"", "func main() {}\n", grader.Pass, ""},
		{"", "func main() {}\n", grader.Pass, ""},
		{"", "func main(int) {}\n", grader.Build, ""},
		{"", "func twice() {}\nfunc twice() {}\n", grader.Build, ""},
		{"", "func use() { _ = memo }\n", grader.Build, ""},
		{"", "type min struct{}\nfunc (min) len() min { return min{} }\n", grader.Pass, ""},
		{"", "func use() int { return min(1, 2) }\n", grader.Pass, ""},
		{"", "var size int\ntype inner struct{ size int }\ntype outer struct{ inner }\nfunc use() inner { return outer{inner{size: size}}.inner }\n", grader.Pass, ""},
		{"", "func use() map[int]int { return map[int]int{later: 1} }\nconst later = 2\n", grader.Pass, ""},
	}
	var submissions []grader.Submission
	for _, f := range all {
		submissions = append(submissions, gradertest.Submit(t, g, "fibonacci", "go", "package p\n"+f.source+goLoop))
	}
	for i, result := range gradertest.Must(g.Grade(t.Context(), submissions...))(t).Exercises {
		if result.Verdict != all[i].verdict || result.Max.Float() != 10 {
			t.Errorf("%s: got %s (%s), want %s", all[i].source, result.Verdict, result.Message, all[i].verdict)
		}
	}
}

func TestOnlyPassesAreRemembered(t *testing.T) {
	t.Parallel()
	g := gradertest.BuiltIn(t)
	g.Options.CacheResults = true
	// Each run prints another number.
	const noisy = "package p\nimport \"time\"\nfunc init() { println(time.Now().UnixNano()) }\n"
	printed := func(g *grader.Grader, sources ...string) (all []string) {
		var submissions []grader.Submission
		for _, source := range sources {
			submissions = append(submissions, gradertest.Submit(t, g, "fibonacci", "go", noisy+source))
		}
		for _, result := range gradertest.Must(g.Grade(t.Context(), submissions...))(t).Exercises {
			all = append(all, result.Cases[0].Detail.Printed)
		}
		return all
	}
	const wrong = "func Fibonacci(int) int { return -1 }"
	first, second := printed(g, wrong, goLoop), printed(g, wrong, goLoop, goLoop+"// changed")
	if first[0] == second[0] || first[1] != second[1] || second[1] == second[2] || first[1] == printed(g.WithSeed(1), goLoop)[0] {
		t.Errorf("first %v, then %v", first, second)
	}
}

// Packs that were handed out hold these, and would lose their advice if they changed.
func TestFingerprintsStayAsTheyAre(t *testing.T) {
	t.Parallel()
	g := gradertest.BuiltIn(t)
	for _, c := range [][3]string{
		{"fibonacci", "func Fibonacci(int) int { return -1 }", "bef174a9fc60"},
		{"fibonacci", "func Fibonacci(n int) int { return n / (n - n) }", "03e125240a12"},
		{"permutations", "func Permutations([]int, int) []int { return []int{2, 1} }", "d941d418d55f"},
		{"change", "import \"errors\"\nfunc Change([]int, int) ([]int, error) { return nil, errors.New(\"no\") }", "59e5666407fc"},
	} {
		solution := gradertest.Must(g.Build(t.Context(), gradertest.Submit(t, g, c[0], "go", "package p\n"+c[1])))(t)
		example := gradertest.Must(g.Cases(t.Context(), solution.Exercise, "go"))(t)[0]
		if got := advice.Symptom(solution.Exercise, gradertest.Must(solution.Try(t.Context(), example))(t)); got != c[2] {
			t.Errorf("%s: got %s, want %s", c[1], got, c[2])
		}
		solution.Close()
	}
}
