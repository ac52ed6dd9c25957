package report

import (
	"cmp"
	"io"
	"os"
	"slices"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
)

const classroom50Limit = 10 << 20 // its collector refuses a larger result.json

// A classroom50Result has no further keys, since the schema forbids them.
type classroom50Result struct {
	Schema         string            `json:"schema"`
	Classroom      string            `json:"classroom"`
	Assignment     string            `json:"assignment"`
	AssignmentType string            `json:"assignment_type"`
	Owner          string            `json:"owner"`
	Submission     string            `json:"submission"`
	Commit         string            `json:"commit"`
	Release        string            `json:"release"`
	Review         string            `json:"review"`
	Datetime       string            `json:"datetime"`
	Score          int               `json:"score"`
	Max            int               `json:"max-score"`
	Tests          []classroom50Test `json:"tests"`
}

type classroom50Test struct {
	Name   string `json:"test-name"`
	Passed bool   `json:"passed"`
	Score  int    `json:"score"`
	Max    int    `json:"max-score"`
	Output string `json:"output,omitempty"`
}

// classroom50Unit returns what counts as 1 on a platform that takes only whole numbers.
// Scores are rounded down to it. Where that would change what an exercise is worth,
// it is a hundredth of a point.
func classroom50Unit(report grader.Report) course.Points {
	if slices.ContainsFunc(report.Exercises, func(r grader.Result) bool { return r.Max%course.Point != 0 }) {
		return course.Point / 100
	}
	return course.Point
}

// writeClassroom50 writes result.json, with a test for each exercise.
func writeClassroom50(w io.Writer, report grader.Report) error {
	if err := refuseUngraded(report); err != nil {
		return err
	}
	// Away from the platform's runner the result is well formed, and nobody's.
	const local = "local"
	commit := cmp.Or(os.Getenv("COMMIT_URL"), local)
	result := classroom50Result{
		Schema:         "classroom50/result/v1",
		Classroom:      cmp.Or(os.Getenv("CLASSROOM"), local),
		Assignment:     cmp.Or(os.Getenv("ASSIGNMENT"), local),
		AssignmentType: cmp.Or(os.Getenv("ASSIGNMENT_TYPE"), "individual"),
		Owner:          cmp.Or(os.Getenv("OWNER"), os.Getenv("USERNAME"), local),
		Submission:     cmp.Or(os.Getenv("SUBMISSION_TAG"), "submit/"+local),
		Commit:         commit,
		Release:        cmp.Or(os.Getenv("RELEASE_URL"), commit),
		Review:         cmp.Or(os.Getenv("REVIEW_URL"), commit),
		Datetime:       time.Now().UTC().Format(time.RFC3339), // the runner puts the commit's in its place
	}
	unit := classroom50Unit(report)
	for _, r := range report.Exercises {
		result.Score, result.Max = result.Score+int(r.Score/unit), result.Max+int(r.Max/unit)
	}
	texts := feedback(report)
	return writeFitting(w, classroom50Limit, func(room int) (string, error) {
		result.Tests = []classroom50Test{}
		for i, r := range report.Exercises {
			result.Tests = append(result.Tests, classroom50Test{testName(report, r), r.Verdict == grader.Pass, int(r.Score / unit), int(r.Max / unit), clip(texts[i], room)})
		}
		// There is no "skipped", and one failed test would mark the whole submission.
		for _, id := range report.LeftOut {
			result.Tests = append(result.Tests, classroom50Test{Name: id + " (left out, not graded)", Passed: true, Output: leftOutNote})
		}
		return encodeJSON(result, "  ")
	})
}
