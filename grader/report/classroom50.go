package report

import (
	"cmp"
	"io"
	"os"
	"time"

	"example.com/etude/grader"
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
		Score:          report.Score,
		Max:            report.Max,
	}
	texts := feedback(report)
	return writeFitting(w, classroom50Limit, func(room int) (string, error) {
		result.Tests = []classroom50Test{}
		for i, r := range report.Exercises {
			result.Tests = append(result.Tests, classroom50Test{testName(report, r), r.Verdict == grader.Pass, r.Score, r.Max, clip(texts[i], room)})
		}
		// There is no "skipped", and one failed test would mark the whole submission.
		for _, id := range report.LeftOut {
			result.Tests = append(result.Tests, classroom50Test{Name: id + " (left out, not graded)", Passed: true, Output: leftOutNote})
		}
		return encodeJSON(result, "  ")
	})
}
