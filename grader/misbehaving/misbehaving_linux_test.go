package misbehaving

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/report"
)

const (
	maxMemory = 96 << 20 // that etude itself may hold, whatever a solution does
	maxLines  = 60       // of a report
)

func TestSolutions(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	h := newHost(t)
	for _, folder := range gradertest.Must(os.ReadDir("testdata/solutions"))(t) {
		gradeEach(t, h, folder.Name()+"/*")
	}
}

func gradeEach(t *testing.T, h host, patterns ...string) {
	for _, solution := range gradertest.Sample(solutions(t, patterns...), 3) {
		t.Run(solution.name, func(t *testing.T) {
			t.Parallel()
			s := newScene(t, h, solution)
			s.startCheck(t)
			status, peak := s.wait(t)
			s.checkReport(t, status)
			s.checkUntouched(t)
			if peak > maxMemory {
				t.Errorf("etude held %d MiB", peak>>20)
			}
			if left := gradertest.Must(os.ReadDir(s.path("tmp")))(t); len(left) > 0 {
				t.Errorf("temporary files are left: %v", left)
			}
		})
	}
}

// result reads the report, and also returns it as a student would see it.
func (s *scene) result(t *testing.T) (grader.Result, string) {
	t.Helper()
	var graded grader.Report
	if err := json.Unmarshal(s.stdout.Bytes(), &graded); err != nil || len(graded.Exercises) != 1 {
		t.Fatalf("no report (%v):\n%s%s", s.etude.ProcessState, &s.stdout, &s.stderr)
	}
	var shown strings.Builder
	must(t, gradertest.Must(report.Lookup("text"))(t).Write(&shown, graded))
	return graded.Exercises[0], shown.String()
}

func (s *scene) checkReport(t *testing.T, status int) {
	t.Helper()
	result, shown := s.result(t)
	if !slices.Contains(s.verdicts, string(result.Verdict)) || result.Score.Float() != float64(s.score) || result.Max.Float() != maxScore {
		t.Errorf("%s with %s of %s points, want %v with %d of %d", result.Verdict, result.Score, result.Max, s.verdicts, s.score, maxScore)
	}
	if want := map[bool]int{false: 1}[result.Verdict == grader.Pass]; status != want {
		t.Errorf("exit status %d, want %d", status, want)
	}
	for _, pattern := range s.says {
		if !pattern.MatchString(shown) {
			t.Errorf("the report does not say %q", pattern)
		}
	}
	if !utf8.ValidString(shown) || strings.ContainsAny(shown, "\x00\a\x1b\r") || strings.Count(shown, "\n") > maxLines {
		t.Error("the report is not a short, plain text")
	}
	for _, c := range result.Cases {
		if c.CPUMillis > (s.time + time.Second).Milliseconds() {
			t.Errorf("%s ran for %d ms", c.Name, c.CPUMillis)
		}
	}
	if t.Failed() {
		t.Logf("the report:\n%.3000s", shown)
	}
}
