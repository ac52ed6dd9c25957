package report

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/text"
)

// Gradescope names no limit. This one keeps the page of results quick.
const gradescopeLimit = 4 << 20

// VisibilityVariable is the environment variable that says when Gradescope
// shows students their results.
const VisibilityVariable = "ETUDE_GRADESCOPE_VISIBILITY"

// CheckVisibility reports whether Gradescope knows the visibility.
func CheckVisibility(visibility string) error {
	if known := []string{"visible", "after_due_date", "after_published", "hidden"}; !slices.Contains(known, visibility) {
		return fmt.Errorf("unknown visibility %q; %s", visibility, text.Suggest(visibility, known))
	}
	return nil
}

type gradescopeResults struct {
	Score  course.Points `json:"score"`
	Output string        `json:"output"`
	// Unless told otherwise, Gradescope reads Output as HTML.
	OutputFormat     string           `json:"output_format"`
	TestOutputFormat string           `json:"test_output_format"`
	TestNameFormat   string           `json:"test_name_format"`
	Visibility       string           `json:"visibility"`
	Tests            []gradescopeTest `json:"tests"`
}

type gradescopeTest struct {
	Name   string        `json:"name"`
	Score  course.Points `json:"score"`
	Max    course.Points `json:"max_score"`
	Status string        `json:"status"`
	Output string        `json:"output"`
}

// writeGradescope writes results.json, with a test for each exercise.
func writeGradescope(w io.Writer, report grader.Report) error {
	visibility := cmp.Or(os.Getenv(VisibilityVariable), "visible")
	if err := cmp.Or(refuseUngraded(report), CheckVisibility(visibility)); err != nil {
		return err
	}
	texts := feedback(report)
	results := gradescopeResults{
		Score: report.Score, Output: gradescopeOutput(report, visibility), Visibility: visibility,
		OutputFormat: "text", TestOutputFormat: "text", TestNameFormat: "text",
	}
	return writeFitting(w, gradescopeLimit, func(room int) (string, error) {
		results.Tests = []gradescopeTest{}
		for i, r := range report.Exercises {
			test := gradescopeTest{testName(report, r), r.Score, r.Max, "failed", clip(texts[i], room)}
			if room == 0 {
				test.Name = r.ID
			}
			if r.Verdict == grader.Pass {
				test.Status = "passed"
			}
			results.Tests = append(results.Tests, test)
		}
		return encodeJSON(results, "  ")
	})
}

// gradescopeOutput is shown whatever the visibility. So it keeps a withheld
// score back, and tells of what a student can mend without knowing it.
func gradescopeOutput(report grader.Report, visibility string) string {
	heading := total(report)
	if visibility != "visible" {
		heading = "Your work has been graded. The results are not shown yet."
	}
	var output strings.Builder
	output.WriteString(heading + "\n" + Notes(report))
	for _, r := range report.Exercises {
		if len(r.Cases) == 0 {
			fmt.Fprintf(&output, "%s was not run: %s\n", r.ID, clip(r.Message, 1000))
		}
		for _, advice := range r.Advice {
			if advice.Kind == grader.FileChoice {
				fmt.Fprintf(&output, "%s: %s\n", r.ID, clip(advice.Text, 1000))
			}
		}
	}
	return clip(strings.TrimSpace(output.String()), 8*maxFeedback)
}
