package cache_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/etude/grader/gradertest"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

const (
	right = "package double\n\nfunc Double(n int) int { return 2 * n }\n"
	wrong = "package double\n\nfunc Double(n int) int { return 8 }\n"

	courseAndClass = `
-- course/exercises/course.toml --
format = 1
title = "Double"
languages = ["go", "python"]
seed = 5
-- course/exercises/double/exercise.toml --
title = "Double"
signature = "Double(n int) int"
[[example]]
args = { n = 4 }
-- course/exercises/double/README.md --
Return twice the number.
-- course/exercises/double/double.go --
package double
-- course/exercises/double/double.py --
pass
-- course/exercises/double/hidden/tests.toml --
[[group]]
name = "all"
points = 10
sizes = [5]
-- course/exercises/double/hidden/generate.py --
def generate(size, rng):
    return size
-- course/reference/double/double.go --
` + right + `-- course/reference/double/double.py --
def double(n):
    return 2 * n
-- class/a/double.go --
` + right + `-- class/b/double.go --
` + wrong + `-- class/c/double.py --
def double(n):
    return n + n
-- class/d/double.py --
def double(n):
    return 8
`
)

// A scene is a course and a class, with a cache that no other test uses.
type scene struct {
	*testing.T
	dir, cache, course string
}

func newScene(t *testing.T) scene {
	t.Parallel()
	gradertest.Need(t, "python3")
	return scene{t, gradertest.Dir(t, gradertest.Files(courseAndClass)), filepath.Join(t.TempDir(), "cache"), "course"}
}

func (s scene) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s scene) etude(args ...string) *exec.Cmd {
	command := exec.CommandContext(s.Context(), gradertest.Binary(s), args...)
	command.Dir, command.Env = s.dir, append(os.Environ(), "ETUDE_CACHE="+s.cache)
	return command
}

func (s scene) save(text string) {
	s.must(os.WriteFile(filepath.Join(s.dir, "course/exercises/double/double.go"), []byte(text), 0o644))
}

type report struct {
	Exercises []struct{ Verdict, Message string }
}

func (s scene) check(want string) {
	s.Helper()
	output, _ := s.etude("-C", "course", "check", "double", "--in-place", "--lang", "go", "--format", "json").Output()
	var r report
	if json.Unmarshal(output, &r) != nil || r.Exercises[0].Verdict != want {
		s.Fatalf("want %s, got %s", want, output)
	}
}

func (s scene) grade(after string) {
	s.Helper()
	output, _ := s.etude("grade", "class", "--course", s.course, "--out", "out", "--again", "--allow-unconfined").CombinedOutput()
	grades, _ := os.ReadFile(filepath.Join(s.dir, "out/grades.csv"))
	for _, row := range []string{"a,10,10,10,graded", "b,0,0,10,graded", "c,10,10,10,graded", "d,0,0,10,graded"} {
		if !bytes.Contains(grades, []byte("\n"+row)) {
			s.Fatalf("after %s there is no row %s:\n%s%s", after, row, grades, output)
		}
	}
	s.must(os.RemoveAll(filepath.Join(s.dir, "out")))
}

// files returns the cache's files for which keep holds, and fails if there is none.
func (s scene) files(keep func(path string, content []byte) bool) (paths []string) {
	s.Helper()
	s.must(filepath.WalkDir(s.cache, func(path string, entry fs.DirEntry, err error) error {
		if content, _ := os.ReadFile(path); err == nil && !entry.IsDir() && keep(path, content) {
			paths = append(paths, path)
		}
		return err
	}))
	if len(paths) == 0 {
		s.Fatal("the cache has no such file")
	}
	return paths
}

// damage makes a new file, so that it harms no other that is linked to the old.
func (s scene) damage(path string, change func([]byte) []byte) {
	content, err := os.ReadFile(path)
	s.must(err)
	s.must(os.Remove(path))
	s.must(os.WriteFile(path, change(content), 0o755))
}

func cutInHalf(content []byte) []byte { return content[:len(content)/2] }

func changeOneByte(content []byte) []byte {
	content[len(content)/2] ^= 1
	return content
}

func isRuntime(path string, _ []byte) bool { return filepath.Base(path) == "runtime.a" }

func TestAProgramThatIsCutInHalfIsBuiltAgain(t *testing.T) {
	gradertest.Long(t)
	s := newScene(t)
	s.save(wrong)
	s.check("wrong")
	for _, path := range s.files(func(path string, content []byte) bool { return len(content) > 500_000 && filepath.Ext(path) != ".a" }) {
		s.damage(path, cutInHalf)
	}
	s.check("wrong")
}

func TestAChangedExpectedValueIsComputedAgain(t *testing.T) {
	s := newScene(t)
	s.grade("nothing")
	const ten, other = "aQoAAAAAAAAA", "aQsAAAAAAAAA" // 10 and 11, as entries hold them
	for _, path := range s.files(func(_ string, content []byte) bool { return bytes.Contains(content, []byte(ten)) }) {
		s.damage(path, func(content []byte) []byte { return bytes.ReplaceAll(content, []byte(ten), []byte(other)) })
	}
	s.grade("a changed value")
}

func TestADamagedCopyOfACourseIsMadeAgain(t *testing.T) {
	s := newScene(t)
	var zipped bytes.Buffer
	w := zip.NewWriter(&zipped)
	s.must(errors.Join(w.AddFS(os.DirFS(filepath.Join(s.dir, "course"))), w.Close()))
	s.course = filepath.Join(s.dir, "course.zip")
	s.must(os.WriteFile(s.course, zipped.Bytes(), 0o644))
	s.grade("nothing")
	for _, path := range s.files(func(_ string, content []byte) bool { return bytes.Contains(content, []byte("return 2 * n")) }) {
		s.damage(path, func(content []byte) []byte { return bytes.ReplaceAll(content, []byte("2 * n"), []byte("3 * n")) })
	}
	s.grade("a change to the references")
}

// ETUDE_TEST_EVERY_FILE=1 also damages each of the many files that belong to
// Go's standard packages, and not a sample of them.
func TestEachFileDamagedInTurn(t *testing.T) {
	gradertest.Long(t)
	s := newScene(t)
	s.grade("nothing")
	random := rand.New(rand.NewPCG(1, 2))
	for i, path := range s.files(func(path string, content []byte) bool {
		return isRuntime(path, nil) || filepath.Base(path) == "harness.a" || filepath.Ext(path) != ".a" && bytes.HasPrefix(content, []byte("{")) ||
			bytes.HasPrefix(content, []byte("[{")) || random.IntN(25) == 0 || os.Getenv("ETUDE_TEST_EVERY_FILE") != ""
	}) {
		s.damage(path, []func([]byte) []byte{cutInHalf, changeOneByte}[i%2])
		s.grade("damage to " + path)
	}
}

func TestWatchOutlivesItsCache(t *testing.T) {
	gradertest.Long(t)
	s := newScene(t)
	s.save(wrong)
	watch := s.etude("-C", "course", "watch", "double", "--in-place", "--lang", "go", "--format", "json")
	reports := json.NewDecoder(gradertest.Must(watch.StdoutPipe())(t))
	gradertest.Must(watch.StdinPipe())(t)
	s.must(watch.Start())
	defer func() { _, _ = watch.Process.Kill(), watch.Wait() }()
	last := ""
	next := func(after, want string) {
		for before := last; last == before; { // one save may be reported twice
			var r report
			if s.must(reports.Decode(&r)); len(r.Exercises) > 0 {
				last = r.Exercises[0].Verdict
				if last != before && last != want {
					t.Fatalf("after %s: want %s, got %+v", after, want, r)
				}
			}
		}
	}
	next("the start", "wrong")
	for i, harm := range []func(){
		func() { s.damage(s.files(isRuntime)[0], cutInHalf) },
		func() { // as a failing disk would, which changes neither size nor time
			path := s.files(isRuntime)[0]
			info := gradertest.Must(os.Stat(path))(t)
			s.damage(path, func(content []byte) []byte { return make([]byte, len(content)) })
			s.must(os.Chtimes(path, info.ModTime(), info.ModTime()))
		},
		func() { s.must(os.Rename(s.cache, s.cache+"-removed")) },
		func() { s.must(os.RemoveAll(filepath.Join(s.cache, "toolchains"))) },
	} {
		harm()
		s.save(fmt.Sprint([]string{right, wrong}[i%2], "// ", i))
		next(fmt.Sprint("harm ", i), []string{"pass", "wrong"}[i%2])
	}
}

func TestWhatAKilledEtudeLeftIsCleared(t *testing.T) {
	s := newScene(t)
	left := filepath.Join(s.cache, ".etude-tmp-1")
	s.must(os.CopyFS(left, gradertest.Files("-- lock --\n-- files/file --\nhalf")))
	s.must(s.etude("-C", "course", "list", "--in-place").Run())
	if entries, _ := os.ReadDir(s.cache); strings.Contains(fmt.Sprint(entries), "tmp") {
		t.Errorf("the cache has %v", entries)
	}
}
