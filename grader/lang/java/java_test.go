package java_test

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"strings"
	"testing"

	"example.com/etude/grader/gradertest"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

var (
	//go:embed testdata/course.txtar
	smallCourse string
	//go:embed testdata/solutions.txtar
	solutions string
)

func TestSolutionsGetTheirGrades(t *testing.T) {
	gradertest.Long(t)
	gradertest.Need(t, "javac")
	t.Parallel()
	g := gradertest.Grader(t, gradertest.Files(smallCourse))
	for name, file := range gradertest.Files(solutions) {
		t.Run(name, func(t *testing.T) {
			head, _, _ := strings.Cut(string(file.Data), "\n")
			want := strings.Fields(head)[1:]
			result := gradertest.Grade(t, g, path.Dir(name), "java", string(file.Data))
			told := gradertest.Must(json.Marshal(result))(t)
			if got := fmt.Sprint(result.Verdict, " ", result.Score); got != want[0]+" "+want[1] {
				t.Fatalf("got %s, want %s: %s", got, want[:2], told)
			}
			for _, pattern := range want[2:] {
				if !regexp.MustCompile(pattern).Match(told) {
					t.Errorf("nothing matches %s in %s", pattern, told)
				}
			}
		})
	}
}
