package python_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
)

func TestProgramsPrintWhatTheyDoUnderPlainPython(t *testing.T) {
	gradertest.Long(t)
	programs := gradertest.Must(filepath.Glob("testdata/plain/*.txt"))(t)
	if len(programs) == 0 {
		t.Fatal("there are no programs")
	}
	eachPython(t, func(t *testing.T, py interpreter) {
		for _, path := range programs {
			text, copied := read(t, path), filepath.Join(t.TempDir(), "main.py")
			if err := os.WriteFile(copied, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
			want := string(gradertest.Must(exec.Command(py.Path, copied).Output())(t))
			if got := answer(t, py.start(t, source(lang.RunMain, "main.py", text)), ""); got != want {
				t.Errorf("%s printed\n%s\nbut under plain Python\n%s", path, got, want)
			}
		}
	})
}

func TestModulesBesideTheEntryAreCountedAndNamed(t *testing.T) {
	eachPython(t, func(t *testing.T, py interpreter) {
		session := py.start(t, source(lang.CallFunctions,
			"f.py", "from shapes.area import share\nimport string\ndef f(n):\n    return share(n) + string.OWN\n",
			"shapes/__init__.py", "", "string.py", "OWN = 1\n",
			"shapes/area.py", "def share(n):\n    for _ in range(n): pass\n    return 100 // n\n"))
		if got := call(t, session, 50); got.End != run.Returned || got.Steps != 52 {
			t.Errorf("want 52 steps, got %+v", got)
		}
		got, want := call(t, session, 0), []lang.Place{{File: "shapes/area.py", Line: 3}, {File: "f.py", Line: 4}}
		if got.End != run.Faulted || got.Faults[0].Cause != lang.DivisionByZero || !slices.Equal(got.Faults[0].Places, want) {
			t.Errorf("want a division by zero at %v, got %+v", want, got)
		}
		got = call(t, py.start(t, source(lang.CallFunctions, "f.py", "import other\n", "other.py", "\n)\n")), 0)
		if got.End != run.Faulted || got.Faults[0].Cause != lang.Unbuilt || got.Faults[0].Places[0] != (lang.Place{File: "other.py", Line: 2, Column: 1}) {
			t.Errorf("want a syntax error in other.py, got %+v", got)
		}
	})
}

func TestACrashHasItsCause(t *testing.T) {
	eachPython(t, func(t *testing.T, py interpreter) {
		for expression, want := range map[string]lang.Cause{
			"[][n]": lang.OutOfRange, "{}[n]": lang.MissingKey, "None + n": lang.NilValue, "None.next": lang.NilValue,
			"f(n)": lang.StackOverflow, "int('NoneType')": lang.Crash, "__import__('os.nothing')": lang.Crash,
		} {
			got := call(t, py.start(t, source(lang.CallFunctions, "f.py", "def f(n):\n    return "+expression)), 0)
			if got.End != run.Faulted || got.Faults[0].Cause != want {
				t.Errorf("%s: want %s, got %+v", expression, want, got)
			}
		}
	})
}

func TestAMisspeltNameGetsAHint(t *testing.T) {
	eachPython(t, func(t *testing.T, py interpreter) {
		for expression, want := range map[string]string{
			"numbr": ". Did you mean: 'number'?", "true": ". Did you mean: 'True'?", "[].apend(1)": ". Did you mean: 'append'?",
			"heapq.heapify([])": ". Did you forget to import 'heapq'?", "nothing_like_it": "is not defined",
		} {
			got := call(t, py.start(t, source(lang.CallFunctions, "f.py", "def f(number):\n    return "+expression)), 0)
			if got.End != run.Faulted || !strings.HasSuffix(got.Faults[0].Text, want) {
				t.Errorf("%s: want %q, got %+v", expression, want, got)
			}
		}
	})
}

func TestTheSeedDecidesChance(t *testing.T) {
	const text = `import os, random, secrets, uuid
class Node: pass
nodes = [Node() for _ in range(50)]
print(random.random(), random.Random().random(), random.SystemRandom().random(), os.urandom(8).hex(), secrets.token_hex(), uuid.uuid4())
random.seed()
print(random.random())
print([nodes.index(node) for node in set(nodes)], random.Random(1).random())`
	eachPython(t, func(t *testing.T, py interpreter) {
		printed := func(seed int64) string {
			s := source(lang.RunMain, "main.py", text)
			s.Seed = seed
			return answer(t, py.start(t, s), "").(string)
		}
		first, other := printed(1), strings.Fields(printed(-2))
		for range 4 { // the first processes are started, and the later ones forked
			if again := printed(1); again != first {
				t.Fatalf("one seed gave\n%s\nand\n%s", first, again)
			}
		}
		for i, drawn := range strings.Fields(first)[:7] {
			if drawn == other[i] {
				t.Errorf("two seeds gave %s", drawn)
			}
		}
		if !strings.HasSuffix(first, " 0.13436424411240122\n") {
			t.Errorf("a generator with a seed of its own has changed: %s", first)
		}
	})
}

func TestForgettingNeedsNoNewProcess(t *testing.T) {
	eachPython(t, func(t *testing.T, py interpreter) {
		session := py.start(t, source(lang.CallFunctions, "other.py", "calls = []\n"+
			"def f(n, seen=[]):\n    import os, random, state\n    calls.append(n); seen.append(n); state.calls.append(n)\n"+
			"    return (len(calls + seen + state.calls), os.getpid(), random.getrandbits(60))[n]\n", "state.py", "calls = []\n"))
		for n := range 3 {
			session.Forget()
			first := answer(t, session, n)
			if second := answer(t, session, n); (second == first) != (n == 1) {
				t.Errorf("%d: two calls gave %v and %v", n, first, second)
			}
			if session.Forget(); answer(t, session, n) != first {
				t.Errorf("%d: the call did not go as the first", n)
			}
		}
	})
}

// The first processes are started, and the later ones forked.
func TestInputKeepsItsCarriageReturns(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Python drops them there")
	}
	eachPython(t, func(t *testing.T, py interpreter) {
		for n := range 4 {
			if got := answer(t, py.start(t, source(lang.RunMain, "main.py", "print(repr(input()))")), "a\rb\r\n"); got != `'a\rb\r'`+"\n" {
				t.Errorf("process %d printed %s", n, got)
			}
		}
	})
}
