package python_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/etude/grader/gradertest"
)

func TestRerunningChangesNoResult(t *testing.T) {
	gradertest.Long(t)
	gradertest.NeedLanguage(t, "python")
	t.Parallel()
	const read = "n = int(input().split()[0])\n"
	g := gradertest.EchoCourse(t, "python", "same.py", read+"print(n)")
	for source, want := range map[string]bool{
		"print(n if 'seen' not in globals() else 0)\nseen = 1":                                                            true,
		"from functools import cache\n@cache\ndef f(k): return k and 1 + f(k - 1)\nprint(n + f(50) - 50)":                 true,
		"import sys, re  # both\nprint(re.sub('x', '', str(n)), sys.stdin.name, file=sys.stderr)\nprint(n)":               true,
		"import sys\nprint(n)\nsys.stdout.close()\nsys.stdin = sys.stdout = None":                                         true,
		"import sys\nprint(n, end='')\nprint(sys.argv.pop(), file=sys.stderr)\nsys.setrecursionlimit(40)":                 true,
		"class A: pass\nitems = [A() for _ in range(9)]\nprint(n)\nprint(*map(items.index, set(items)) if n > 9 else '')": true,
		"def late():\n try: yield\n finally: print('late')\nkept = late()\nnext(kept)\nprint(n)":                          true,
		"table = [0] * 20_000_000\nprint(n)":                                                                              true,
		"print(n)\nexit(n == 2)":                                                                                          true,
		"print([0, 1, 2, 3, 4][n])":                                                                                       true,
		"import os\nprint(n)":                                                                                             false,
		"if n: import decimal\nprint(n)":                                                                                  false,
		"from sys import modules\nprint(n)":                                                                               false,
		"import sys\nsys.set_int_max_str_digits(700) if n < 0 else print(n)":                                              false,
		"open('note', 'x')\nprint(n)":                                                                                     false,
		"class A:\n def __del__(self): print(n)\na = A()":                                                                 false,
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			if got := gradertest.TryRerun(t, g, "python", read+source); !strings.HasPrefix(got, "pass") || strings.HasPrefix(got, "pass+") != want {
				t.Errorf("got %s for\n%s", got, source)
			}
		})
	}
}

func TestAnExampleNeverFollowsAHiddenCaseInItsProcess(t *testing.T) {
	gradertest.NeedLanguage(t, "python")
	t.Parallel()
	const source = "import math, sys\nn = input().split()[0]\nprint(n)\nsys.stderr.write(getattr(math, 'last', ''))\nmath.last = n"
	g := gradertest.EchoCourse(t, "python", "same.py", source)
	solution := gradertest.Must(g.Build(t.Context(), gradertest.Submit(t, g, "same", "python", source)))(t)
	defer solution.Close()
	solved := gradertest.Must(g.Cases(t.Context(), solution.Exercise, "python"))(t)
	var told []string
	for trial, err := range solution.TryEach(t.Context(), append(solved[1:3:3], solved[0])) {
		told = append(told, gradertest.Must(trial, err)(t).Outcome.Printed)
	}
	if want := []string{"", "2", ""}; !slices.Equal(told, want) {
		t.Errorf("got %q, want %q", told, want)
	}
}
