package advice_test

import (
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/gradertest"
)

func explain(t *testing.T, g *grader.Grader, id, language, text string) []grader.Advice {
	t.Helper()
	gradertest.NeedLanguage(t, language)
	submissions := []grader.Submission{gradertest.Submit(t, g, id, language, text)}
	graded := gradertest.Must(g.Grade(t.Context(), submissions...))(t)
	if err := advice.Attach(t.Context(), g, submissions, &graded); err != nil {
		t.Fatal(err)
	}
	if result := graded.Exercises[0]; len(result.Cases) == 0 {
		t.Fatal(result.Message)
	}
	return graded.Exercises[0].Advice
}

func TestSolutions(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	g := gradertest.BuiltIn(t)
	g.Options.Untrusted = true // so that the hidden inputs are secret
	for _, file := range gradertest.Sample(gradertest.Must(txtar.ParseFile("testdata/solutions.txtar"))(t).Files, 8) {
		t.Run(file.Name, func(t *testing.T) {
			language := map[string]string{".go": "go", ".py": "python", ".java": "java"}[path.Ext(file.Name)]
			found := explain(t, g, path.Dir(file.Name), language, string(file.Data))
			wants := regexp.MustCompile(`(?m)^(?:#|//) ([a-z-]+): ?(.*)`).FindAllStringSubmatch(string(file.Data), -1)
			if len(wants) == 0 {
				t.Error("it says nothing of its advice")
			}
			for _, want := range wants {
				checkFinding(t, file.Name, found, grader.AdviceKind(want[1]), want[2])
			}
		})
	}
}

// Plain recursion computes F(2) in F(n) exactly F(n-1) times.
func TestRepeatsAreCountedExactly(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	found := explain(t, gradertest.BuiltIn(t), "fibonacci", "python",
		"def fibonacci(n):\n    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)\n")
	var times, n int
	if _, err := fmt.Sscanf(strings.ReplaceAll(found[0].Text, ",", ""), "fibonacci(2) was computed %d times during fibonacci(%d)", &times, &n); err != nil {
		t.Fatal(err, found)
	}
	a, b := 0, 1
	for range n - 1 {
		a, b = b, a+b
	}
	if times != a {
		t.Errorf("%s; the true count is %d", found[0].Text, a)
	}
}

const smallCourse = `
-- exercises/course.toml --
format = 1
title = "Small"
languages = ["python"]
-- exercises/double/exercise.toml --
title = "Double"
signature = "Double(n int) int"
[limits]
time = "300ms"
-- exercises/double/README.md --
Double it.
-- exercises/double/double.py --
def double(n): raise NotImplementedError
-- exercises/double/hidden/generate.py --
def generate(size, rng): return size
-- exercises/double/hidden/tests.toml --
[[group]]
name = "all"
points = 1
sizes = [4]
-- reference/double/double.py --
def double(n): return 2 * n
-- exercises/bare/exercise.toml --
title = "No generator and no example"
signature = "Bare(n int) int"
-- exercises/bare/README.md --
Return it.
-- exercises/bare/bare.py --
def bare(n): raise NotImplementedError
-- exercises/bare/hidden/tests.toml --
[[group]]
name = "all"
points = 1
[[group.case]]
name = "one"
args = { n = 1 }
-- reference/bare/bare.py --
def bare(n): return n
-- exercises/total/exercise.toml --
title = "A program"
kind = "program"
-- exercises/total/README.md --
Add the numbers up.
-- exercises/total/total.py --
raise NotImplementedError
-- exercises/total/hidden/generate.py --
def generate(size, rng): return " ".join(str(rng.randint(1, 9)) for _ in range(size))
-- exercises/total/hidden/tests.toml --
[[group]]
name = "all"
points = 1
sizes = [3]
-- reference/total/total.py --
print(sum(map(int, input().split())))
`

func TestProgram(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	found := explain(t, gradertest.Grader(t, gradertest.Files(smallCourse)), "total", "python", "print(input().split()[0])")
	checkFinding(t, "first number only", found, grader.Counterexample, `input +\d \d\n +got +\d\n +want +\d`)
}

func TestSolutionsThatNeverAnswer(t *testing.T) {
	t.Parallel()
	g := gradertest.Grader(t, gradertest.Files(smallCourse))
	for text, want := range map[string]string{
		"def double(n):\n    while True: pass\n":            `(?s)that never ends.*double\(1\)`,
		"import time\ndef double(n):\n    time.sleep(99)\n": `(?s)sleeping.*double\(1\)`,
		"def double(n):\n    return double(n)\n":            `(?s)double\(1\).*base case`,
	} {
		checkFinding(t, text, explain(t, g, "double", "python", text), grader.Counterexample, want)
	}
}

func TestNothingToGoOn(t *testing.T) {
	t.Parallel()
	g := gradertest.Grader(t, gradertest.Files(smallCourse))
	for id, text := range map[string]string{"bare": "def bare(n): return 0", "double": "1 / 0"} {
		if found := explain(t, g, id, "python", text); found == nil || len(found) > 0 {
			t.Errorf("%s: want an empty list, got %#v", id, found)
		}
	}
}

func TestCancelling(t *testing.T) {
	t.Parallel()
	gradertest.NeedLanguage(t, "python")
	g := gradertest.Grader(t, gradertest.Files(smallCourse))
	const text = "def double(n): return 0"
	result := gradertest.Grade(t, g, "double", "python", text)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := advice.Explain(ctx, g, gradertest.Submit(t, g, "double", "python", text), result); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkExplain(b *testing.B) {
	g := gradertest.BuiltIn(b)
	e := gradertest.Must(g.Course.Exercise("change"))(b)
	for _, attempt := range gradertest.Must(e.Attempts())(b) {
		for _, file := range attempt.Files {
			if attempt.Verdict == "pass" {
				continue
			}
			b.Run(attempt.Name+"/"+file.Language, func(b *testing.B) {
				gradertest.NeedLanguage(b, file.Language)
				s := grader.FromFile(e, file)
				result := gradertest.Must(g.Grade(b.Context(), s))(b).Exercises[0]
				if err := advice.Prepare(b.Context(), g, e, file.Language); err != nil {
					b.Fatal(err)
				}
				for b.Loop() {
					s.Files[0].Text += "\n" // a save is never in the cache
					gradertest.Must(advice.Explain(b.Context(), g, s, result))(b)
				}
			})
		}
	}
}
