// Package gradertest holds what etude's own tests share.
package gradertest

import (
	"io/fs"
	"os"
	"os/exec"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/etude"
	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/kind"
)

// Lacks returns why a test that needs a program cannot run, or "" if it can.
// Under [All] nothing is lacking, so the test runs and fails.
func Lacks(program string) string {
	if _, err := exec.LookPath(program); err != nil && !All() {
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
