package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/BurntSushi/toml"

	"example.com/etude"
	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
)

var chosenCourse string

// courseDir returns a copy of the built-in course, or of the folder named in
// ETUDE_BENCH_COURSE, with its largest inputs ETUDE_BENCH_SCALE times as large.
func courseDir(t testing.TB) string {
	if chosenCourse != "" {
		return chosenCourse
	}
	dir := gradertest.Scratch("course")
	if named := os.Getenv("ETUDE_BENCH_COURSE"); named != "" {
		gradertest.Must(0, os.CopyFS(dir, os.DirFS(named)))(t)
	} else {
		gradertest.Must(0, os.CopyFS(dir, etude.Course))(t)
	}
	if scale := os.Getenv("ETUDE_BENCH_SCALE"); scale != "" {
		enlarge(t, dir, gradertest.Must(strconv.Atoi(scale))(t))
		dropUnanswerable(t, dir)
	}
	chosenCourse = dir
	return dir
}

// enlarge multiplies the last list of sizes in each exercise.
func enlarge(t testing.TB, dir string, scale int) {
	lastSizes, number := regexp.MustCompile(`(?s)^(.*\nsizes = )(\[.*?\])(.*)$`), regexp.MustCompile(`\d+`)
	for _, path := range gradertest.Must(filepath.Glob(dir + "/exercises/*/hidden/tests.toml"))(t) {
		if parts := lastSizes.FindStringSubmatch(string(gradertest.Must(os.ReadFile(path))(t))); parts != nil {
			sizes := number.ReplaceAllStringFunc(parts[2], func(size string) string {
				return strconv.Itoa(scale * gradertest.Must(strconv.Atoi(size))(t))
			})
			gradertest.Must(0, os.WriteFile(path, []byte(parts[1]+sizes+parts[3]), 0o644))(t)
		}
	}
}

// dropUnanswerable removes the exercises whose own references do not pass: there
// is no Fibonacci(900) in 64 bits.
func dropUnanswerable(t testing.TB, dir string) {
	g := gradertest.Grader(t, os.DirFS(dir))
	for _, e := range gradertest.Must(g.Course.Exercises())(t) {
		for _, file := range e.References {
			if result := gradertest.Must(g.Grade(t.Context(), grader.FromFile(e, file)))(t).Exercises[0]; result.Verdict != grader.Pass {
				fmt.Printf("%s is left out at this scale: %s\n", e.ID, result.Message)
				gradertest.Must(0, os.RemoveAll(filepath.Join(dir, e.Dir())))(t)
				break
			}
		}
	}
	manifest := g.Course.Manifest
	manifest.Order = nil
	gradertest.Must(0, os.WriteFile(filepath.Join(dir, course.ManifestPath), gradertest.Must(toml.Marshal(manifest))(t), 0o644))(t)
}
