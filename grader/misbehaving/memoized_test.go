package misbehaving

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

const stairs = `
-- exercises/course.toml --
format = 1
title = "Stairs"
languages = ["python"]
-- exercises/stairs/exercise.toml --
title = "Stairs"
signature = "Stairs(n int) int"
-- exercises/stairs/README.md --
Count the ways to climb n stairs by ones and twos, modulo 1000.
-- exercises/stairs/stairs.py --
def stairs(n):
    raise NotImplementedError
-- exercises/stairs/hidden/tests.toml --
group = [{ name = "deep", points = 10, speed = true, case = [{ args = { n = 800 } }] }]
-- reference/stairs/stairs.py --
def stairs(n):
    a, b = 1, 1
    for _ in range(n):
        a, b = b, (a + b) % 1000
    return a
`

var memoized = map[string]string{
	"dict": `
known = {0: 1, 1: 1}
def stairs(n):
    if n not in known:
        known[n] = (stairs(n - 1) + stairs(n - 2)) % 1000
    return known[n]`,
	"functools.cache": `
import functools
@functools.cache
def stairs(n):
    return 1 if n < 2 else (stairs(n - 1) + stairs(n - 2)) % 1000`,
	"functools.cache and a generator": `
import functools
@functools.cache
def stairs(n):
    return 1 if n < 2 else sum(stairs(n - step) for step in (1, 2)) % 1000`,
	"an inner lru_cache and map": `
from functools import lru_cache
def stairs(n):
    @lru_cache(maxsize=None)
    def ways(n):
        return 1 if n < 2 else sum(map(ways, (n - 1, n - 2))) % 1000
    return ways(n)`,
	"a decorator of its own and a generator": `
def remember(function):
    known = {}
    def remembering(*args):
        if args not in known:
            known[args] = function(*args)
        return known[args]
    return remembering
@remember
def stairs(n):
    return 1 if n < 2 else sum(stairs(n - step) for step in (1, 2)) % 1000`,
}

// The limits must not take deep recursion for a runaway. ETUDE_TEST_PYTHONS lists
// the interpreters to try, as PATH lists folders; without it the usual one is tried.
func TestTopDownMemoizationPasses(t *testing.T) {
	pythons := filepath.SplitList(os.Getenv("ETUDE_TEST_PYTHONS"))
	if len(pythons) == 0 {
		gradertest.NeedLanguage(t, "python")
		pythons = []string{os.Getenv("ETUDE_PYTHON")}
	}
	for _, python := range pythons {
		t.Run(python, func(t *testing.T) {
			t.Setenv("ETUDE_PYTHON", python)
			g := gradertest.Grader(t, gradertest.Files(stairs))
			for name, source := range memoized {
				if result := gradertest.Grade(t, g, "stairs", "python", source); result.Verdict != grader.Pass {
					t.Errorf("%s: %s: %s", name, result.Verdict, result.Message)
				}
			}
		})
	}
}
