package report

import (
	"flag"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
)

var update = flag.Bool("update", false, "write the golden files anew")

func TestMain(m *testing.M) {
	// The tests may themselves run on one of the platforms.
	for _, setting := range os.Environ() {
		name, _, _ := strings.Cut(setting, "=")
		if regexp.MustCompile(`^(GITHUB_|CI_|ETUDE_GRADESCOPE|CLASSROOM|ASSIGNMENT|OWNER|USERNAME|SUBMISSION_TAG)|_URL$`).MatchString(name) {
			_ = os.Unsetenv(name)
		}
	}
	os.Exit(m.Run())
}

func result(id string, correctness, speed grader.Verdict) grader.Result {
	r := grader.Result{
		ID: id, Title: "The " + id, Language: "go", File: "exercises/" + id + "/" + id + ".go", Verdict: correctness, Max: 10 * course.Point,
		Groups: []grader.GroupResult{{Name: "correctness", Verdict: correctness, Max: 6 * course.Point}, {Name: "speed", Verdict: speed, Max: 4 * course.Point}},
		Advice: []grader.Advice{}, Cases: []grader.CaseResult{},
	}
	for i, group := range r.Groups {
		if group.Verdict == grader.Pass {
			r.Groups[i].Score, r.Score = group.Max, r.Score+group.Max
		}
	}
	if correctness == grader.Pass {
		r.Verdict = speed
	}
	return r
}

func sampleReport() grader.Report {
	example := grader.CaseResult{Name: "example 1", Group: "examples", Verdict: grader.Pass, CPUMillis: 2}
	passed := result("stairs", grader.Pass, grader.Pass)
	passed.Cases = []grader.CaseResult{example}

	slow := result("fibonacci", grader.Pass, grader.Slow)
	slow.Message = "stopped after 10,000 steps; the reference needs 91"
	slow.Cases = []grader.CaseResult{example, {Name: "size 90", Group: "speed", Verdict: grader.Slow, CPUMillis: 1240, Message: slow.Message}}
	slow.Advice = []grader.Advice{{Kind: grader.RepeatedCalls, Text: "Fibonacci(2) was computed 2,584 times. Keep its result."}}

	crashed := result("change", grader.Pass, grader.Pass)
	crashed.Verdict, crashed.Message = grader.Crash, "index out of range"
	crashed.Cases = []grader.CaseResult{{Name: "example 1", Group: "examples", Verdict: grader.Crash, Message: crashed.Message, Detail: &grader.Detail{
		Call: "Change([]int{1}, 6)", Places: []grader.Place{{Line: 7, Source: "\treturn coins[1]"}},
		Printed: "100% <b>done</b>\n::error::forged\nthen ##[error]forged",
	}}}

	unbuilt := result("maze", grader.Build, grader.Build)
	unbuilt.Message = "line 4: undefined: memo"
	unbuilt.Faults = []grader.Fault{{Text: "undefined: memo", Place: grader.Place{Line: 4, Column: 9, Source: "\treturn memo[n]"}}}

	missing := result("sudoku", grader.Missing, grader.Missing)
	missing.Message = "there is no " + missing.File
	return grader.NewReport(false, passed, slow, crashed, unbuilt, missing)
}

func faultyReport() grader.Report {
	faulty := result("change", grader.Error, grader.Error)
	faulty.Message = "the checker crashed"
	return grader.NewReport(false, sampleReport().Exercises[0], faulty)
}

// A platform is the files through which GitHub hears from a step.
type platform struct{ summary, outputs string }

func newPlatform(t *testing.T) platform {
	p := platform{filepath.Join(t.TempDir(), "summary"), filepath.Join(t.TempDir(), "outputs")}
	t.Setenv("GITHUB_STEP_SUMMARY", p.summary)
	t.Setenv("GITHUB_OUTPUT", p.outputs)
	return p
}

// take reads a file and removes it.
func take(path string) string {
	content, _ := os.ReadFile(path)
	_ = os.Remove(path)
	return string(content)
}

type failer interface {
	Fatalf(format string, args ...any)
}

func render(t failer, format string, report grader.Report) string {
	var out strings.Builder
	if err := formats[format].Write(&out, report); err != nil {
		t.Fatalf("%s: %v", format, err)
	}
	return out.String()
}

func golden(t *testing.T, name, got string) {
	t.Helper()
	got = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`).ReplaceAllString(got, "2026-03-02T09:15:44Z")
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want := gradertest.Must(os.ReadFile(path))(t); got != strings.ReplaceAll(string(want), "\r\n", "\n") {
		t.Errorf("%s differs; if this is meant, run the test with -update:\n%s", path, got)
	}
}

func TestGoldenFiles(t *testing.T) {
	p := newPlatform(t)
	for name, value := range map[string]string{
		"CLASSROOM": "algorithms", "ASSIGNMENT": "week-1", "ASSIGNMENT_TYPE": "team", "OWNER": "group-1", "SUBMISSION_TAG": "submit/1",
		"COMMIT_URL": "https://example.com/commit", "RELEASE_URL": "https://example.com/release",
	} {
		t.Setenv(name, value)
	}
	practice := grader.NewReport(true, sampleReport().Exercises[1])
	practice.LeftOut = []string{"stack", "queue"}
	for name, report := range map[string]grader.Report{"mixed": sampleReport(), "practice": practice, "faulty": faultyReport()} {
		golden(t, name+".junit.xml", render(t, "junit", report))
		golden(t, name+".github.txt", annotations(report, feedback(report)))
		render(t, "github", report)
		golden(t, name+".summary.md", take(p.summary))
		golden(t, name+".outputs.txt", take(p.outputs))
		if name != "faulty" {
			golden(t, name+".gradescope.json", render(t, "gradescope", report))
			golden(t, name+".classroom50.json", render(t, "classroom50", report))
		}
	}
}

func TestGradebooksGetNoResultForAFault(t *testing.T) {
	for _, format := range []string{"gradescope", "classroom50"} {
		var out strings.Builder
		err := formats[format].Write(&out, faultyReport())
		if out.Len() > 0 || err == nil || !strings.Contains(err.Error(), "change could not be graded: the checker crashed") {
			t.Errorf("%s wrote %q, with the error %v", format, &out, err)
		}
	}
}

func TestAWithheldScoreStaysOutOfGradescopesOutput(t *testing.T) {
	t.Setenv(VisibilityVariable, "after_published")
	results := readJSON(t, render(t, "gradescope", sampleReport()))
	output := results["output"].(string)
	if results["visibility"] != "after_published" || strings.Contains(output, "26") || !strings.Contains(output, "sudoku was not run: there is no") {
		t.Errorf("got %v", results)
	}
	t.Setenv(VisibilityVariable, "after-published")
	if err := writeGradescope(io.Discard, sampleReport()); err == nil || !strings.Contains(err.Error(), `did you mean "after_published"`) {
		t.Errorf("a mistyped visibility gave the error %v", err)
	}
}

func TestTheSummaryLeavesRoomForWhatTheStepWrote(t *testing.T) {
	p := newPlatform(t)
	for room, want := range map[int]string{500: "`sudoku`", 100: "Score: 26/50", 5: ""} {
		before := strings.Repeat("x", summaryLimit-room)
		if err := os.WriteFile(p.summary, []byte(before), 0o644); err != nil {
			t.Fatal(err)
		}
		render(t, "github", sampleReport())
		if added, kept := strings.CutPrefix(take(p.summary), before); !kept || len(added) > room || !strings.Contains(added, want) {
			t.Errorf("with room for %d bytes it added %q", room, added)
		}
	}
}
