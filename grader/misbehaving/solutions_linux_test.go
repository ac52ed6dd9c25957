package misbehaving

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/lang/java"
)

// As in the course.
const (
	maxScore   = 10
	courseTime = 2 * time.Second
)

var languages = map[string]string{".go": "go", ".py": "python", ".java": "java", ".c": "c", ".cpp": "cpp", ".fc": "forking"}

// A solution is one file of testdata/solutions, as the package's comment describes it.
type solution struct {
	name, exercise, extension, source string
	time                              time.Duration

	verdicts []string
	score    int
	says     []*regexp.Regexp
}

// solutions reads those whose names match any of the patterns.
func solutions(t *testing.T, patterns ...string) (found []solution) {
	t.Helper()
	const dir = "testdata/solutions/"
	for _, pattern := range patterns {
		paths := gradertest.Must(filepath.Glob(dir + pattern + ".txt"))(t)
		if len(paths) == 0 {
			t.Fatalf("no solution matches %s", pattern)
		}
		for _, path := range paths {
			name := strings.TrimSuffix(strings.TrimPrefix(path, dir), ".txt")
			s, err := parseSolution(name, string(gradertest.Must(os.ReadFile(path))(t)))
			if err != nil {
				t.Fatalf("%s: %v", path, err)
			}
			found = append(found, s)
		}
	}
	return found
}

func parseSolution(name, content string) (s solution, err error) {
	head, source, _ := strings.Cut(content, "\n---\n")
	s = solution{name: name, exercise: "total", time: courseTime, extension: filepath.Ext(name), source: source}
	for line := range strings.SplitSeq(head, "\n") {
		switch key, value, _ := strings.Cut(line, ": "); key {
		case "exercise":
			s.exercise = value
		case "verdict":
			if s.verdicts = strings.Fields(value); value == string(grader.Pass) {
				s.score = maxScore
			}
		case "time":
			s.time, err = time.ParseDuration(value)
		case "score":
			s.score, err = strconv.Atoi(value)
		case "says":
			s.says = append(s.says, regexp.MustCompile(value))
		default:
			err = fmt.Errorf("cannot read %q", line)
		}
		if err != nil {
			break
		}
	}
	return s, err
}

// file returns the name that a student gives it.
func (s solution) file() string {
	if s.extension == ".java" {
		return java.Language.FileName(s.exercise)
	}
	return s.exercise + s.extension
}

// need skips the test if the solution's toolchain is lacking.
func (s solution) need(t *testing.T) {
	t.Helper()
	gradertest.Need(t, map[string]string{".go": "go", ".py": "python3", ".java": "javac", ".c": "cc", ".cpp": "g++", ".fc": "cc"}[s.extension])
}
