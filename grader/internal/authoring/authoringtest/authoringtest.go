// Package authoringtest holds what the tests of the author's commands share.
package authoringtest

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/fetch"
	"example.com/etude/grader/gradertest"
)

// Quadratic is the body of a solution that is right but slow.
const Quadratic = "return next(a for a in sorted(numbers) if all([a >= b for b in numbers]))"

// sound is a course of one sound exercise, for tests to spoil.
const sound = `
-- exercises/course.toml --
format = 1
title = "Tests"
languages = ["python"]
seed = 918273645
-- exercises/largest/README.md --
Return the largest number.
-- exercises/largest/exercise.toml --
title = "Largest"
signature = "Largest(numbers []int) int"
[[example]]
args = { numbers = [1, 5, 2] }
want = 5
-- exercises/largest/largest.py --
def largest(numbers):
    raise NotImplementedError
-- exercises/largest/hidden/tests.toml --
[[group]]
name = "correctness"
points = 10
sizes = [4]
-- exercises/largest/hidden/generate.py --
def generate(size, rng):
    return [rng.randint(1, 1000) for _ in range(size)]
-- reference/largest/largest.py --
def largest(numbers):
    return max(numbers)
`

// SpeedGroup gives the exercise a second group, of the keys that follow it.
const SpeedGroup = `
-- exercises/largest/hidden/tests.toml --
[[group]]
name = "correctness"
points = 6
sizes = [4]
[[group]]
name = "speed"
points = 4
speed = true
`

// Attempt returns the files of the exercise's one attempt.
func Attempt(verdict, body string) string {
	return "\n-- reference/largest/attempts.toml --\n[[attempt]]\nname = \"try\"\nverdict = \"" + verdict + "\"\n" +
		"-- reference/largest/try/largest.py --\ndef largest(numbers):\n    " + body + "\n"
}

// CourseDir writes the sound course with some files added or replaced.
func CourseDir(t *testing.T, changes string) string {
	t.Helper()
	gradertest.Need(t, "python3")
	files := gradertest.Files(sound)
	maps.Copy(files, gradertest.Files(changes))
	return gradertest.Dir(t, files)
}

// OpenGrader returns a grader of the course in dir.
func OpenGrader(t *testing.T, dir string) *grader.Grader {
	t.Helper()
	g := gradertest.Must(grader.New(gradertest.Must(fetch.OpenAbove(dir))(t), grader.Options{}))(t)
	t.Cleanup(g.Close)
	return g
}

// Marked has a marker in everything that is secret, in all three kinds.
const Marked = `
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

// Read returns a file.
func Read(t *testing.T, dir, name string) string {
	t.Helper()
	return string(gradertest.Must(os.ReadFile(filepath.Join(dir, name)))(t))
}

// Write replaces a file.
func Write(t *testing.T, dir, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

// ReadTree returns every file below dir.
func ReadTree(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	if err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = Read(t, dir, name)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return files
}
