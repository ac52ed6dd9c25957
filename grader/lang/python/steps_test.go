package python_test

import (
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
)

const smallSize, largeSize = 1500, 16 * 1500

// operations returns the lines of operations.txt, and a module that does them.
func operations(t *testing.T) (lines []string, module string) {
	module = read(t, "testdata/operations.py")
	for line := range strings.Lines(read(t, "testdata/operations.txt")) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
			module += fmt.Sprintf("@operations.append\ndef _():\n    %s\n", line)
		}
	}
	return lines, module + "if __name__ == '__main__':\n    main()\n"
}

// countSteps returns each operation's steps at a size.
func countSteps(t *testing.T, session *run.Session, count, size int) (steps []int64) {
	answer(t, session, -size)
	for i := range count {
		outcome := call(t, session, i)
		if outcome.End != run.Returned {
			t.Fatalf("operation %d: %+v", i, outcome)
		}
		steps = append(steps, outcome.Steps)
	}
	return steps
}

// sameClass reports whether steps and CPU time grow alike. Constant, linear and
// quadratic work grow 1, 16 and 256 times, and the processor's caches can add a
// factor of 5 to the time.
func sameClass(counted, measured float64) bool {
	if counted < 4 {
		return measured < 4
	}
	return measured > max(2, counted/8) && measured < counted*8
}

// The work is measured under plain Python. A measurement that disagrees is
// repeated, so only a disagreement that lasts fails the test.
func TestStepsGrowAsTheWorkDoes(t *testing.T) {
	gradertest.Long(t)
	gradertest.Need(t, "python3")
	py := newInterpreter(t)
	lines, module := operations(t)
	session := py.start(t, source(lang.CallFunctions, "f.py", module))
	small, large := countSteps(t, session, len(lines), smallSize), countSteps(t, session, len(lines), largeSize)

	plain := exec.CommandContext(t.Context(), py.Path, "-c", module, fmt.Sprint(smallSize), fmt.Sprint(largeSize))
	plain.Env = append(plain.Environ(), "PYTHONINTMAXSTRDIGITS=0")
	ask, answers := gradertest.Must(plain.StdinPipe())(t), gradertest.Must(plain.StdoutPipe())(t)
	if err := plain.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = plain.Wait() }) // the test's context has ended it
	sample := gradertest.Sample(lines, 40)
	for i, line := range lines {
		if !slices.Contains(sample, line) || strings.HasSuffix(line, "# before 3.14") && py.Version >= "Python 3.14" {
			continue
		}
		counted, measured := float64(large[i])/float64(small[i]), math.NaN()
		for tries := 0; !sameClass(counted, measured); tries++ {
			if tries == 20 {
				t.Errorf("%s: the steps grow from %d to %d, but the time %.1f times", line, small[i], large[i], measured)
				break
			}
			gradertest.Must(fmt.Fprintln(ask, i))(t)
			gradertest.Must(fmt.Fscan(answers, &measured))(t)
		}
		t.Logf("%-50s %6d %8d steps; time × %.1f", line, small[i], large[i], measured)
	}
}

func TestEveryPythonCountsAlike(t *testing.T) {
	gradertest.Need(t, "python3")
	lines, module := operations(t)
	count := func(t *testing.T, py interpreter) []int64 {
		return countSteps(t, py.start(t, source(lang.CallFunctions, "f.py", module)), len(lines), smallSize)
	}
	want := count(t, newInterpreter(t))
	eachPython(t, func(t *testing.T, py interpreter) {
		for i, got := range count(t, py) {
			if got != want[i] {
				t.Errorf("%s: %d steps, and %d with the usual Python", lines[i], got, want[i])
			}
		}
	})
}

func TestTheStepLimitStopsALongLibraryCall(t *testing.T) {
	endless := []string{
		"sum(range(10**12))", "list(permutations(range(20)))", "max(map(sum, product(range(99), repeat=9)))", "-1 in count()",
		"next(filter(None, repeat(0)))", "sorted(count())", "Counter(cycle('ab'))", "[*count()]", "deque(count(), 0)", "all(count(1))",
		"7 ** 10**9", "pow(7, 7**9999, 11**99999)", "math.factorial(10**8)", "reduce(max, range(10**12))", "0.5 in range(10**30)",
		"eval('sum(range(10**12))')", "exec(compile('while 1: pass', 'x', 'exec'))", "''.join(repeat(''))", "[].extend(repeat(0))",
		"overflow(); [0 for _ in count()]", "sys.stdout = type('Stream', (), {'flush': lambda _: 0})(); all(count(1))",
	}
	module := `import math, sys
from collections import Counter, deque
from functools import reduce
from itertools import *
def overflow():
    try:
        [overflow() for _ in "a"]
    except RecursionError:
        pass
def f(n):
    sys.setrecursionlimit(500)
`
	for i, line := range endless {
		module += fmt.Sprintf("    if n == %d:\n        %s\n", i, line)
	}
	eachPython(t, func(t *testing.T, py interpreter) {
		session := py.start(t, source(lang.CallFunctions, "f.py", module))
		for i, line := range endless {
			if got := gradertest.Must(session.Call(t.Context(), request(i, 100_000)))(t); got.End != run.OutOfSteps {
				t.Errorf("%s: %+v", line, got)
			}
		}
	})
}

func TestEachCallHasExactlyItsSteps(t *testing.T) {
	gradertest.Need(t, "python3")
	session := newInterpreter(t).start(t, source(lang.CallFunctions, "f.py", "def f(n):\n    for _ in range(n - 1): pass\n    return 0"))
	for _, steps := range []int{1, 255, 256, 257, 512, 3, 70_000, 2} {
		if got := gradertest.Must(session.Call(t.Context(), request(steps, int64(steps))))(t); got.End != run.Returned || got.Steps != int64(steps) {
			t.Errorf("with %d steps and that limit: %+v", steps, got)
		}
		if got := gradertest.Must(session.Call(t.Context(), request(steps+1, int64(steps))))(t); got.End != run.OutOfSteps || got.Steps != int64(steps) {
			t.Errorf("with one step more than %d: %+v", steps, got)
		}
		answer(t, session, steps) // leaves the count half used
	}
}
