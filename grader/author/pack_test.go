package author

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/fetch"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/workspace"
)

// marked has a marker in everything that is secret, in all three kinds.
const marked = `
-- exercises/course.toml --
format = 1 # SECRET
title = "Tests"
languages = ["python"]
seed = 918273645
-- exercises/largest/exercise.toml --
title = "Largest" # SECRET
signature = "Largest(words []string) string"
-- exercises/largest/notes.txt --
SECRET
-- exercises/largest/hidden/tests.toml --
[[group]]
name = "written"
points = 3
[[group.case]]
name = "SECRET name"
args = { words = ["SECRET input"] }
[[group]]
name = "drawn"
points = 3
sizes = [1, 3]
[[group]]
name = "speed"
points = 4
speed = true
sizes = [400, 399]
-- exercises/largest/hidden/generate.py --
def generate(size, rng): # SECRET, and no use of rng
    return [str(1000 + i) for i in range(size)]
-- reference/largest/largest.py --
def largest(words): # SECRET
    return max(words)
-- reference/largest/attempts.toml --
[[attempt]]
name = "SECRET"
verdict = "wrong"
advice = "The first is not always the largest."
-- reference/largest/SECRET/largest.py --
def largest(words): # SECRET
    return words[0]
-- exercises/echo/exercise.toml --
title = "Echo"
kind = "program"
compare = "checker"
[[example]]
input = "hello"
-- exercises/echo/README.md --
-- exercises/echo/echo.py --
-- exercises/echo/hidden/SECRET.in --
SECRET
-- exercises/echo/hidden/check.py --
def check(input, got, want):
    if got.split() != want.split(): raise ValueError("no echo")
-- reference/echo/echo.py --
print(input()) # SECRET
-- exercises/unit/exercise.toml --
title = "Unit"
kind = "tests"
-- exercises/unit/README.md --
-- exercises/unit/unit_.txt --
SECRET
-- exercises/unit/unit.py --
one = 0
-- exercises/unit/test_shown.py --
import unittest, unit
class Shown(unittest.TestCase):
    def test_one(self): self.assertTrue(unit.one)
-- exercises/unit/hidden/test_hidden.py --
import unittest, unit
class Hidden(unittest.TestCase):
    def test_SECRET(self): self.assertEqual(unit.one, 1)
-- exercises/unit/hidden/testdata/data.txt --
SECRET
-- reference/unit/unit.py --
one = 1 # SECRET
`

func pack(t *testing.T, dir, out string, options PackOptions) error {
	t.Helper()
	_, err := Pack(t.Context(), openGrader(t, dir), out, options)
	return err
}

func mustPack(t *testing.T, dir, out string, options PackOptions) {
	t.Helper()
	if err := pack(t, dir, out, options); err != nil {
		t.Fatal(err)
	}
}

func TestPackHoldsNoSecretAndWorks(t *testing.T) {
	t.Parallel()
	dir, out := courseDir(t, marked), filepath.Join(t.TempDir(), "pack")
	told := gradertest.Must(Pack(t.Context(), openGrader(t, dir), out, PackOptions{EtudeURL: "https://git.example.edu/etude.git"}))(t)
	if strings.Count(told, "\n") != 1 {
		t.Errorf("there is nothing to note, but:\n%s", told)
	}
	for name, content := range readTree(t, out) {
		if all := name + content; strings.Contains(all, "SECRET") || strings.Contains(all, "918273645") {
			t.Errorf("%s gives a secret away", name)
		}
	}
	whole, packed := openGrader(t, dir), gradertest.Grader(t, os.DirFS(filepath.Join(out, course.PackDir)))
	for _, e := range gradertest.Must(whole.Course.Exercises())(t) {
		// Stored values are encoded, where no search of the files finds them.
		stored := gradertest.Must(packed.Course.Exercise(e.ID))(t).Practice.Languages["python"]
		for _, c := range append(stored.Cases, stored.Inputs...) {
			for _, hidden := range gradertest.Must(whole.Cases(t.Context(), e, "python"))(t) {
				if hidden.Group != course.ExampleGroup && (bytes.Equal(c.Last().Input, hidden.Last().Input) || bytes.Contains(c.Last().Want.Value, []byte("SECRET"))) {
					t.Errorf("%s: %q is the hidden case %q", e.ID, c.Name, hidden.Name)
				}
			}
		}
		for text, want := range map[string]int{e.References[0].Text: 10, e.Stubs[0].Text + "# begun\n": 0} {
			if got := gradertest.Grade(t, packed, e.ID, "python", text); got.Score != want || got.Max != 10 {
				t.Errorf("%s: %q gets %d/%d, want %d/10: %s", e.ID, text, got.Score, got.Max, want, got.Message)
			}
		}
	}
	if got := gradertest.Grade(t, packed, "largest", "python", "def largest(numbers):\n    "+quadratic); got.Verdict != grader.Slow || got.Score != 6 {
		t.Errorf("a slow solution gets %s and %d points", got.Verdict, got.Score)
	}
	mistakes := gradertest.Must(packed.Course.Exercise("largest"))(t).Practice.Languages["python"].Mistakes
	if len(mistakes) != 1 || mistakes[0].Advice != "The first is not always the largest." {
		t.Errorf("the known mistakes are %v", mistakes)
	}
}

func TestPackRefuses(t *testing.T) {
	t.Parallel()
	const bare = "-- exercises/largest/exercise.toml --\ntitle = 'L'\nsignature = 'Largest(numbers []int) int'\n" +
		"-- exercises/largest/hidden/generate.py --\ndef generate(size, rng): return [1]"
	for want, test := range map[string]struct {
		changes, out string
		options      PackOptions
	}{
		"is the stub, yet wins":         {changes: "-- exercises/largest/largest.py --\ndef largest(numbers): return max(numbers)", out: "pack"},
		"nothing to practise on":        {changes: bare, out: "pack"},
		"holds other files":             {changes: "-- pack/thesis.txt --\nmine", out: "pack"},
		"is there already":              {changes: "-- pack.zip --\nmine", out: "pack.zip"},
		"among the course's own files":  {out: "exercises/pack"},
		`did you mean "largest"`:        {out: "pack", options: PackOptions{Only: []string{"larget"}}},
		"without a password or a token": {out: "pack", options: PackOptions{EtudeURL: "https://me:token@git.example.edu/etude.git"}},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			dir := courseDir(t, test.changes)
			before := readTree(t, dir)
			if err := pack(t, dir, filepath.Join(dir, test.out), test.options); !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("got %v", err)
			}
			if !maps.Equal(before, readTree(t, dir)) {
				t.Error("files were changed")
			}
		})
	}
}

func TestNewerPacks(t *testing.T) {
	t.Parallel()
	dir, scratch := courseDir(t, marked), t.TempDir()
	out, student := filepath.Join(scratch, "template"), filepath.Join(scratch, "student")
	mustPack(t, dir, out, PackOptions{Only: []string{"echo"}, EtudeURL: "https://git.example.edu/etude.git"})
	if err := os.CopyFS(student, os.DirFS(out)); err != nil {
		t.Fatal(err)
	}
	write(t, student, "exercises/echo/echo.py", "print('mine')")
	if err := pack(t, dir, student, PackOptions{}); !strings.Contains(fmt.Sprint(err), "has been worked in") {
		t.Errorf("packing over a solution: %v", err)
	}

	write(t, out, "SYLLABUS.md", "kept")
	mustPack(t, dir, out, PackOptions{Only: []string{"unit"}})
	files := readTree(t, out)
	if _, old := files["exercises/echo/echo.py"]; old || files["exercises/unit/unit.py"] == "" || files["SYLLABUS.md"] != "kept" {
		t.Errorf("after packing again: %v", maps.Keys(files))
	}
	if !strings.Contains(files[workflowPath], "'https://git.example.edu/etude.git'") {
		t.Errorf("the workflow lost its URL:\n%s", files[workflowPath])
	}

	archive := filepath.Join(scratch, "week2.zip")
	mustPack(t, dir, archive, PackOptions{Only: []string{"unit"}})
	if c := gradertest.Must(fetch.Open(t.Context(), archive))(t); !c.Pack {
		t.Error("the zip holds no pack")
	}
	w, _, err := workspace.Create(t.Context(), student, workspace.Options{Course: archive})
	if err != nil || fmt.Sprint(w.Course.IDs) != "[echo unit]" || read(t, student, "exercises/echo/echo.py") != "print('mine')" {
		t.Errorf("the student's update: %v", err)
	}
}
