package verify

import (
	"strings"
	"testing"

	"example.com/etude/grader/gradertest"
	fixture "example.com/etude/grader/internal/authoring/authoringtest"
	"example.com/etude/grader/report"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

// verifyLargest verifies the exercise of the fixture's course.
func verifyLargest(t *testing.T, dir string, options Options) Findings {
	t.Helper()
	return Exercise(t.Context(), fixture.OpenGrader(t, dir), "largest", options)
}

func wantText(t *testing.T, found Findings, parts ...string) {
	t.Helper()
	shown := found.Text(report.Painter{})
	for _, part := range parts {
		if !strings.Contains(shown, part) {
			t.Errorf("%q is not in\n%s", part, shown)
		}
	}
}
