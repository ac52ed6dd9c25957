package author

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/report"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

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

// speedGroup gives the exercise a second group, of the keys that follow it.
const speedGroup = `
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

// attempt returns the files of the exercise's one attempt.
func attempt(verdict, body string) string {
	return "\n-- reference/largest/attempts.toml --\n[[attempt]]\nname = \"try\"\nverdict = \"" + verdict + "\"\n" +
		"-- reference/largest/try/largest.py --\ndef largest(numbers):\n    " + body + "\n"
}

// courseDir writes the sound course with some files added or replaced.
func courseDir(t *testing.T, changes string) string {
	t.Helper()
	gradertest.Need(t, "python3")
	files := gradertest.Files(sound)
	maps.Copy(files, gradertest.Files(changes))
	return gradertest.Dir(t, files)
}

func openGrader(t *testing.T, dir string) *grader.Grader {
	t.Helper()
	g := gradertest.Must(grader.New(gradertest.Must(Open(dir))(t), grader.Options{}))(t)
	t.Cleanup(g.Close)
	return g
}

// prove verifies a course of one exercise.
func prove(t *testing.T, dir string, options Options) (proof Proof) {
	t.Helper()
	if err := Verify(t.Context(), openGrader(t, dir), nil, options, func(p Proof) { proof = p }, func(string) {}); err != nil {
		t.Fatal(err)
	}
	return proof
}

func wantText(t *testing.T, proof Proof, parts ...string) {
	t.Helper()
	shown := proof.Text(report.Painter{})
	for _, part := range parts {
		if !strings.Contains(shown, part) {
			t.Errorf("%q is not in\n%s", part, shown)
		}
	}
}

func read(t *testing.T, dir, name string) string {
	t.Helper()
	return string(gradertest.Must(os.ReadFile(filepath.Join(dir, name)))(t))
}

func write(t *testing.T, dir, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

// readTree returns every file below dir.
func readTree(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	if err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = read(t, dir, name)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return files
}
