package verify

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/etude/grader/gradertest"
	fixture "example.com/etude/grader/internal/authoring/authoringtest"
	"example.com/etude/grader/scaffold"
)

const (
	withCheck = `
-- exercises/largest/exercise.toml --
title = "Largest"
signature = "Largest(numbers []int) int"
compare = "checker"
-- exercises/largest/hidden/tests.toml --
[[group]]
name = "correctness"
points = 10
sizes = [3, 4, 5]
-- exercises/largest/hidden/check.py --
def check(numbers, got, want):
    `
)

func TestVerifyFindsEachFault(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	for name, test := range map[string]struct {
		changes string
		want    []string
	}{
		"nothing": {"", []string{"sound   largest", "reference  python  pass         10/10", "stub       python  todo         0/10"}},
		"a wrong want": {
			fixture.SpeedGroup + "[[group.case]]\nargs = { numbers = [1] }\nwant = 2",
			[]string{"broken", `hidden/tests.toml: the answer written for "case 1" disagrees with reference/largest/largest.py`},
		},
		"a generator with a clock": {
			"-- exercises/largest/hidden/generate.py --\nimport time\ndef generate(size, rng):\n    return [time.time_ns()]",
			[]string{"unsound", "generate.py gives two inputs"},
		},
		"a stub that scores": {
			"-- exercises/largest/largest.py --\ndef largest(numbers):\n    return sorted(numbers)[-1]",
			[]string{"unsound", `exercises/largest/largest.py is the stub, yet wins the group "correctness"`},
		},
		"a mistake that passes": {fixture.Attempt("wrong", "return max(0, *numbers)"), []string{"unsound", `must get "wrong", but passes every test`}},
		"a mistake that loses nothing": {
			fixture.Attempt("wrong", "return max(numbers) + (len(numbers) == 3)"), []string{"unsound", "caught only by an example"},
		},
		"a mistake that only a worthless group catches": {
			strings.Replace(fixture.SpeedGroup, "points = 4", "points = 0", 1) + "case = [{ args = { numbers = [-1] } }]" + fixture.Attempt("wrong", "return max(0, *numbers)"),
			[]string{"unsound", "caught only by an example or a group of 0 points", `"case 1" in the group "speed"`},
		},
		"a slow attempt that is wrong with more room": {
			fixture.SpeedGroup + "sizes = [120]" + fixture.Attempt("slow", fixture.Quadratic+" + (len(numbers) > 100)"), []string{"unsound", "is not only slow but wrong"},
		},
		"a slow attempt near the ceiling": {
			"-- exercises/largest/exercise.toml --\ntitle = 'L'\nsignature = 'Largest(numbers []int) int'\nlimits.time = '100ms'" +
				fixture.Attempt("slow", "for _ in range(700_000): pass\n    return max(numbers)"), []string{"unsound", "times the step limit"},
		},
		"checkers that disagree": {
			withCheck + "if got != want: raise ValueError('no')\n-- exercises/course.toml --\nformat = 1\ntitle = 'T'\nlanguages = ['python', 'go']\n" +
				"-- exercises/largest/largest.go --\npackage l\nfunc Largest(numbers []int) int { return 0 }\n" +
				"-- reference/largest/largest.go --\npackage l\nimport \"slices\"\nfunc Largest(numbers []int) int { return slices.Max(numbers) }\n" +
				"-- exercises/largest/hidden/check.go --\npackage hidden\nfunc Check(numbers []int, got, want int) error { return nil }",
			[]string{"unsound", "check.go accepts an answer that exercises/largest/hidden/check.py rejects"},
		},
		"a right attempt that is wrong": {
			fixture.Attempt("pass", "return min(numbers)"), []string{`must get "pass", but gets "wrong"`, "largest([1, 5, 2])"},
		},
		"a slow attempt that is wrong": {
			fixture.SpeedGroup + "sizes = [400]" + fixture.Attempt("slow", "return 0 if len(numbers) == 4 else "+fixture.Quadratic[len("return "):]),
			[]string{"unsound", `must get "slow", but gets "wrong"`},
		},
		"a slow attempt without a speed group": {fixture.Attempt("slow", fixture.Quadratic), []string{"unsound", "speed = true"}},
		"attempts that grow alike": {
			fixture.SpeedGroup + "sizes = [3]" + fixture.Attempt("slow", "return max(numbers)"), []string{"unsound", "no min_steps sets", "Nor do sizes up to 300"},
		},
		"much memory": {fixture.Attempt("pass", "return len(bytearray(150 << 20)) * 0 + max(numbers)"), []string{"unsound", "a third of the 256 MiB"}},
		"much output": {fixture.Attempt("pass", "return print('x' * 500_000) or max(numbers)"), []string{"unsound", "prints over a third"}},
		"one answer for all": {
			"-- reference/largest/largest.py --\ndef largest(numbers): return 5 * (len(numbers) == 3)", []string{"sound   ", "always gives it wins 10 points"},
		},
		"an attempt that is not listed": {
			"-- reference/largest/forgotten/largest.py --\npass", []string{"unsound", "reference/largest/forgotten is never tried"},
		},
		"a module that is not given": {
			"-- reference/largest/tools.py --\n-- reference/largest/largest.py --\nimport tools", []string{"broken", `given = ["tools.py"]`},
		},
		"a file that is not given": {
			"-- exercises/largest/data/a.csv --\n-- exercises/largest/notes.txt --\n-- reference/largest/largest.py --\ndef largest(numbers): open('data/a.csv')",
			[]string{"broken", `given = ["data/a.csv"]`},
		},
		"a sound checker":             {withCheck + "if got != want: raise ValueError('no')", []string{"sound   largest"}},
		"a checker that accepts all":  {withCheck + "pass", []string{"unsound", "check.py accepts every damaged answer"}},
		"a checker that accepts zero": {withCheck + "if got > want: raise ValueError('no')", []string{"unsound", "with nothing in it on every case"}},
		"a checker that crashes":      {withCheck + "if want / got != 1: raise ValueError('no')", []string{"unsound", "ZeroDivisionError", "got  0"}},
		"a checker that rejects all":  {withCheck + "raise ValueError('no')", []string{"broken", "gives an answer that does not pass"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wantText(t, verifyLargest(t, fixture.CourseDir(t, test.changes), Options{Seeds: 1}), test.want...)
		})
	}
}

func TestNotes(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	advised := func(verdict, body string) string {
		return strings.Replace(fixture.Attempt(verdict, body), "\nverdict", "\nadvice = 'Look again.'\nverdict", 1)
	}
	for name, test := range map[string]struct{ changes, want string }{
		"advice that shows":      {advised("wrong", "return min(numbers)"), ""},
		"slow advice that shows": {fixture.SpeedGroup + "sizes = [200]" + advised("slow", fixture.Quadratic), ""},
		"advice for a hidden case": {
			"-- exercises/largest/hidden/tests.toml --\n[[group]]\nname = 'all'\npoints = 1\nsizes = [2]\ncase = [{ args = { numbers = [-1] } }]" +
				advised("wrong", "return max(0, *numbers)"), "no student will see the advice of \"try\"\nIt fails on 0 of",
		},
		"advice for any mistake":    {advised("wrong", "return 0"), "fails alike on nearly every input"},
		"advice on a right attempt": {advised("pass", "return max(numbers)"), "Make it a hint"},
		"one answer, however odd":   {"-- exercises/largest/hidden/tests.toml --\n[[group]]\nname = 'all'\npoints = 1\ncase = [{ args = { numbers = [-1] } }, { args = { numbers = [-1, -2] } }]", "has the same answer"},
		"an idle speed group":       {fixture.SpeedGroup + "sizes = [2]", `no attempt is too slow for the group "speed"`},
		"small sizes": {
			"-- exercises/largest/hidden/generate.py --\ndef generate(size, rng):\n    return rng.sample(range(1, size + 1), 3)", "fails at the sizes [1, 2]",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			found := verifyLargest(t, fixture.CourseDir(t, test.changes), Options{Seeds: 1})
			if notes := strings.Join(found.Notes, "\n"); !found.Sound() || !strings.Contains(notes, test.want) || test.want == "" && notes != "" {
				t.Errorf("want a sound exercise with the note %q, got %+v", test.want, found)
			}
		})
	}
}

func TestSmallerSizesAreProposedForWhatTakesLong(t *testing.T) {
	t.Parallel()
	const (
		limit = "-- exercises/largest/exercise.toml --\ntitle = 'L'\nsignature = 'Largest(numbers []int) int'\nlimits.time = '100ms'\n"
		burn  = "for _ in range(2_000 * len(numbers)): pass\n    return max(numbers)"
	)
	for path, files := range map[string]string{
		"largest/largest.py": "\n-- reference/largest/largest.py --\ndef largest(numbers):\n    " + burn,
		"try/largest.py":     fixture.Attempt("pass", burn),
	} {
		found := verifyLargest(t, fixture.CourseDir(t, limit+fixture.SpeedGroup+"sizes = [100]\nrepeat = 2\nmin_steps = 1_000_000"+files), Options{Seeds: 1})
		wantText(t, found, path+" uses over a third of the time limit of 100ms (", " steps) on ", "sizes = [30]")
	}
}

func TestProgressShowsOnlyOnATerminal(t *testing.T) {
	t.Parallel()
	for _, terminal := range []bool{true, false} {
		dir := fixture.CourseDir(t, "-- reference/largest/largest.py --\nimport time\ndef largest(numbers):\n    time.sleep(0.3)\n    return max(numbers) # "+t.TempDir())
		var out strings.Builder
		_, err := Command{Dir: dir, Options: Options{Seeds: 2}, Out: &out, Terminal: terminal}.Run(t.Context())
		if err != nil || strings.Contains(out.String(), "verifying largest, 1 of 1, ") != terminal {
			t.Errorf("terminal %t: %v, %q", terminal, err, out.String())
		}
	}
}

func TestFurtherSeeds(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	// On the course's own seed the first number is not the largest; on some other it is.
	const two = "-- exercises/largest/hidden/tests.toml --\n[[group]]\nname = \"correctness\"\npoints = 10\nsizes = [2]\n"
	lucky := 0
	for _, body := range []string{"return numbers[0]", "return numbers[-1]"} {
		dir := fixture.CourseDir(t, two+fixture.Attempt("wrong", body))
		if !verifyLargest(t, dir, Options{Seeds: 1}).Sound() {
			continue
		}
		lucky++
		wantText(t, verifyLargest(t, dir, Options{Seeds: 6}), "is caught only by luck", "--seed 9182736", "args = { numbers = [")
	}
	if lucky != 1 {
		t.Errorf("%d of the two attempts were caught, want 1", lucky)
	}
	// Whichever of the two places holds the largest on the course's own seed.
	var shown string
	for _, place := range []string{"0", "1"} {
		dir := fixture.CourseDir(t, two+fixture.Attempt("pass", "return max(numbers) if len(numbers) > 2 else numbers["+place+"]"))
		shown += fmt.Sprint(verifyLargest(t, dir, Options{Seeds: 6}).Problems)
	}
	if !strings.Contains(shown, `gets "wrong" with --seed 9182736`) {
		t.Errorf("a right attempt's mistake on another seed is not in %s", shown)
	}
}

func TestProposalsMendTheMargins(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	for name, test := range map[string]struct{ group, attempt, key string }{
		"too small":    {"sizes = [60]\nrepeat = 2\n", fixture.Attempt("slow", fixture.Quadratic), "sizes"},
		"too generous": {"sizes = [400]\nmin_steps = 1_000_000\n", fixture.Attempt("slow", fixture.Quadratic), "min_steps"},
		"too tight":    {"sizes = [80]\n", fixture.Attempt("pass", fixture.Quadratic), "min_steps"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			found := verifyLargest(t, fixture.CourseDir(t, fixture.SpeedGroup+test.group+test.attempt), Options{Seeds: 2})
			line := regexp.MustCompile(`(?m)^` + test.key + ` = .*`)
			proposed := line.FindString(strings.Join(found.Problems, "\n"))
			if proposed == "" || strings.Contains(proposed, ",") { // there is one size, however often it is repeated
				t.Fatalf("no single %s is proposed in %q", test.key, found.Problems)
			}
			mended := line.ReplaceAllString(test.group, "") + proposed
			wantText(t, verifyLargest(t, fixture.CourseDir(t, fixture.SpeedGroup+mended+test.attempt), Options{Seeds: 2}), "sound   largest")
		})
	}
}

func TestMutateGivesTheMissingCase(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	const changes = `
-- reference/largest/largest.py --
def largest(numbers: list[int | None]) -> int:
    best, i = numbers[0], 0
    while i < len(numbers):  # é
        if (numbers[i]) > best:
            best = numbers[i]
        i += 1
    return best
-- exercises/largest/hidden/tests.toml --
[[group]]
name = "correctness"
points = 10
sizes = [1]
`
	dir := fixture.CourseDir(t, changes)
	found := verifyLargest(t, dir, Options{Seeds: 1, Mutate: true})
	wantText(t, found, "unsound", "[[group.case]]\n    name = ", "line 5: best = numbers[i]  →  left out", "no input was found where it matters", "→  if (numbers[i]) >= best:")
	const tests = "exercises/largest/hidden/tests.toml"
	for _, problem := range found.Problems {
		fixture.Write(t, dir, tests, fixture.Read(t, dir, tests)+problem[strings.Index(problem, "[[group.case]]"):]+"\n")
	}
	wantText(t, verifyLargest(t, dir, Options{Seeds: 1, Mutate: true}), "sound   largest")
}

func TestMutateNamesAShownTestThatAloneCatchesAFault(t *testing.T) {
	t.Parallel()
	dir := fixture.CourseDir(t, fixture.Marked+"-- reference/unit/unit.py --\none = 1\ntwo = 2\n"+
		"-- exercises/unit/test_shown.py --\nimport unittest, unit\nclass Shown(unittest.TestCase):\n    def test_two(self): self.assertEqual(unit.two, 2)")
	wantText(t, Exercise(t.Context(), fixture.OpenGrader(t, dir), "unit", Options{Seeds: 1, Mutate: true}), "unsound", "two = 3", "Only the shown test Shown.test_two")
}

func TestMutateSaysWhenThereIsNothingToChange(t *testing.T) {
	t.Parallel()
	dir := fixture.CourseDir(t, "-- reference/largest/largest.py --\ndef largest(numbers):\n    return sorted(numbers).pop()")
	wantText(t, verifyLargest(t, dir, Options{Seeds: 1, Mutate: true}), "in which to make a small fault")
}

func TestOnlyWhatChangedIsRunAgain(t *testing.T) {
	t.Parallel()
	dir := fixture.CourseDir(t, fixture.Attempt("wrong", "return -17"))
	for i, step := range []struct {
		file, content string
		reused        bool
	}{
		{"exercises/largest/README.md", "One wording.", false},
		{"exercises/largest/README.md", "Another.", true},
		{"reference/largest/try/largest.py", "def largest(numbers): return -18", false},
		{"exercises/largest/largest.py", "def largest(numbers): return 0", false},
	} {
		fixture.Write(t, dir, step.file, step.content)
		if found := verifyLargest(t, dir, Options{Seeds: 1}); found.Reused != step.reused || len(found.Rows) != 3 {
			t.Errorf("step %d: %+v", i, found)
		}
	}
}

func TestWatchFollowsSavesAndNewFolders(t *testing.T) {
	t.Parallel()
	dir := fixture.CourseDir(t, "")
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	printed, out := io.Pipe()
	go func() { out.CloseWithError(Command{Dir: dir, Options: Options{Seeds: 1}, Out: out}.Watch(ctx)) }()
	lines := bufio.NewScanner(printed)
	await := func(part string) {
		t.Helper()
		for lines.Scan() && !strings.Contains(lines.Text(), part) {
		}
		if !strings.Contains(lines.Text(), part) {
			t.Fatalf("the watch ended without %q: %v", part, lines.Err())
		}
		for lines.Scan() && !strings.HasPrefix(lines.Text(), "Watching") {
		}
	}
	await("sound   largest")
	fixture.Write(t, dir, "exercises/course.toml", "format = ")
	await("exercises/course.toml:1")
	fixture.Write(t, dir, "exercises/course.toml", "format = 1\ntitle = 'T'\nlanguages = ['python']")
	await("The exercise is sound.")
	if _, err := scaffold.New(dir, scaffold.Draft{ID: "double", Signature: "Double(n int) int"}); err != nil {
		t.Fatal(err)
	}
	await("broken  double")
	fixture.Write(t, dir, "reference/double/double.py", "def double(n): return 2 * n")
	await("sound   double")
	stop()
	if _, err := io.Copy(io.Discard, printed); err != nil {
		t.Error(err)
	}
}

func TestAFailureOfTheMachineIsNotRemembered(t *testing.T) {
	t.Parallel()
	gradertest.Need(t, "sh")
	// The further language's runtime lies outside the course, and is damaged at first.
	runtime := gradertest.Scratch("runtime")
	dir := fixture.CourseDir(t, fixture.Marked+fmt.Sprintf(`
-- exercises/course.toml --
format = 1
title = "T"
languages = ["python", "text"]
language.text = { extension = "txt", run = "sh %s/run.sh {file}", read = ['%[1]s'] }
-- exercises/echo/echo.txt --
-- reference/echo/attempts.toml --
attempt = [{ name = "right", verdict = "pass" }]
-- reference/echo/right/echo.txt --
read line; echo $line
`, runtime))
	if err := os.Mkdir(runtime, 0o755); err != nil {
		t.Fatal(err)
	}
	for _, script := range []string{"exit 1", `. "./$1"`} {
		fixture.Write(t, runtime, "run.sh", script)
		output, err := exec.CommandContext(t.Context(), gradertest.Binary(t), "-C", dir, "verify", "echo").CombinedOutput()
		if (err != nil) != (script == "exit 1") {
			t.Errorf("with the runtime %q: %v\n%s", script, err, output)
		}
	}
}
