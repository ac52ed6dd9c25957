package bench

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"example.com/etude"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/kind"
)

var copying sync.Once

// courseDir returns a copy of the built-in course, or of the folder named in
// ETUDE_BENCH_COURSE, enlarged ETUDE_BENCH_SCALE times.
func courseDir(t testing.TB) string {
	dir := gradertest.Scratch("course")
	copying.Do(func() {
		var files fs.FS = etude.Course
		if named := os.Getenv("ETUDE_BENCH_COURSE"); named != "" {
			files = os.DirFS(named)
		}
		gradertest.Must(0, os.CopyFS(dir, files))(t)
		if scale := os.Getenv("ETUDE_BENCH_SCALE"); scale != "" {
			enlarge(t, dir, gradertest.Must(strconv.Atoi(scale))(t))
		}
	})
	return dir
}

// enlarge multiplies the last list of sizes in each exercise. Where the generator
// keeps to what the statement allows, it gives that many times the cases instead.
func enlarge(t testing.TB, dir string, scale int) {
	lastSizes, number := regexp.MustCompile(`(?s)^(.*\nsizes = \[)(.*?)(\].*)$`), regexp.MustCompile(`\d+`)
	var repeated []string
	for _, id := range gradertest.Must(course.Open(dir, kind.All))(t).IDs {
		path := filepath.Join(dir, "exercises", id, "hidden", "tests.toml")
		written, _ := os.ReadFile(path) // it is optional
		parts := lastSizes.FindStringSubmatch(string(written))
		if parts == nil {
			continue
		}
		resize := func(change func(size string) string) {
			gradertest.Must(0, os.WriteFile(path, []byte(parts[1]+number.ReplaceAllStringFunc(parts[2], change)+parts[3]), 0o644))(t)
		}
		before := largestInput(t, dir, id)
		resize(func(size string) string { return strconv.Itoa(scale * gradertest.Must(strconv.Atoi(size))(t)) })
		if largestInput(t, dir, id) < before*scale/2 {
			resize(func(size string) string { return strings.Repeat(size+", ", scale-1) + size })
			repeated = append(repeated, id)
		}
	}
	fmt.Println("more cases, in place of larger ones:", strings.Join(repeated, " "))
}

// largestInput returns its size in bytes, or 0 if the exercise cannot be graded.
func largestInput(t testing.TB, dir, id string) (size int) {
	g := gradertest.Grader(t, os.DirFS(dir))
	e := gradertest.Must(g.Course.Exercise(id))(t)
	cases, _ := g.Cases(t.Context(), e, e.Languages[0])
	for _, c := range cases {
		size = max(size, len(c.Inputs()))
	}
	return size
}
