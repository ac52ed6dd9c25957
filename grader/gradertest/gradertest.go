// Package gradertest holds what etude's own tests share.
package gradertest

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/etude"
	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/kind"
)

var scratch string

// Main runs a package's tests with a cache of their own.
func Main(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "etude-test-"); err != nil {
		panic(err)
	}
	// Tests that run etude as another user must reach the binary.
	if err := os.Chmod(scratch, 0o711); err != nil {
		panic(err)
	}
	if err := os.Setenv("ETUDE_CACHE", Scratch("cache")); err != nil {
		panic(err)
	}
	status := m.Run()
	_ = os.RemoveAll(scratch)
	os.Exit(status)
}

// Scratch returns a path that lasts for all of a package's tests. It needs Main.
func Scratch(name string) string { return filepath.Join(scratch, name) }

// Lacks returns why a test that needs a program cannot run, or "" if it can.
// Where ETUDE_TEST_ALL is set nothing is lacking, so the test runs and fails.
func Lacks(program string) string {
	if _, err := exec.LookPath(program); err != nil && os.Getenv("ETUDE_TEST_ALL") == "" {
		return program + " is not installed"
	}
	return ""
}

// Need skips the test if a program is not installed.
func Need(t testing.TB, program string) {
	t.Helper()
	if reason := Lacks(program); reason != "" {
		t.Skip(reason)
	}
}

// NeedLanguage skips the test if a language's toolchain is not installed.
func NeedLanguage(t testing.TB, language string) {
	t.Helper()
	if program := map[string]string{"python": "python3", "java": "javac"}[language]; program != "" {
		Need(t, program)
	}
}

// Languages runs a parallel subtest for Go, for Python, and for any more that are named.
func Languages(t *testing.T, test func(t *testing.T, language string), more ...string) {
	for _, language := range append([]string{"go", "python"}, more...) {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			NeedLanguage(t, language)
			test(t, language)
		})
	}
}

var build = sync.OnceValues(func() (string, error) {
	dir := Scratch("bin") + string(filepath.Separator)
	if output, err := exec.Command("go", "build", "-ldflags=-w", "-o", dir, "example.com/etude/cmd/etude").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return exec.LookPath(filepath.Join(dir, "etude"))
})

// Binary returns the path of the real etude, built once. It needs Main.
func Binary(t testing.TB) string {
	t.Helper()
	return Must(build())(t)
}

// Must lets a test take the value of a call that must not fail.
func Must[T any](v T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(course.Explain(err))
		}
		return v
	}
}

// Files returns the files of a txtar archive.
func Files(archive string) fstest.MapFS {
	files := fstest.MapFS{}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	return files
}

// Dir writes files to a new folder.
func Dir(t testing.TB, files fs.FS) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

// Grader returns a grader of a course, which is closed with the test.
func Grader(t testing.TB, files fs.FS) *grader.Grader {
	t.Helper()
	g := Must(grader.New(Must(course.Load(files, kind.All))(t), grader.Options{}))(t)
	t.Cleanup(g.Close)
	return g
}

// BuiltIn returns a grader of the built-in course.
func BuiltIn(t testing.TB) *grader.Grader { return Grader(t, etude.Course) }

// Submit makes a submission of a text.
func Submit(t testing.TB, g *grader.Grader, id, language, text string) grader.Submission {
	t.Helper()
	exercise := Must(g.Course.Exercise(id))(t)
	return grader.NewSubmission(exercise, language, g.Course.SolutionPath(id, language), text)
}

// Grade grades a text as the solution to an exercise.
func Grade(t testing.TB, g *grader.Grader, id, language, text string) grader.Result {
	t.Helper()
	return Must(g.Grade(t.Context(), Submit(t, g, id, language, text)))(t).Exercises[0]
}
