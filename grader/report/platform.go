package report

import (
	"fmt"
	"io"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/text"
)

const (
	maxFeedback = 16 << 10 // bytes about one exercise
	maxName     = 100      // bytes of a title or a group's name
	leftOutNote = "Left out: its tests share a process with the solution, and --allow-tests was not given."
)

// feedback returns the text format's account of each exercise.
func feedback(report grader.Report) []string {
	texts := make([]string, len(report.Exercises))
	for i, result := range report.Exercises {
		texts[i] = clip(strings.TrimSpace(Painter{}.Body(result)), maxFeedback)
	}
	return texts
}

// clip returns s, made safe, in at most room bytes.
func clip(s string, room int) string {
	if room == 0 {
		return ""
	}
	return text.Clip(text.Safe(text.Clip(s, room)), room)
}

// short returns a name that fits on a line.
func short(name string) string { return text.Clip(text.Line(name), maxName) }

// writeFitting writes the fullest rendering that stays under limit bytes. The
// room for each exercise's feedback shrinks to 0; scores are never dropped.
func writeFitting(w io.Writer, limit int, render func(room int) (string, error)) error {
	for _, room := range []int{maxFeedback, 2 << 10, 256, 0} {
		rendered, err := render(room)
		if err != nil {
			return err
		}
		if len(rendered) < limit {
			_, err = io.WriteString(w, rendered)
			return err
		}
	}
	return fmt.Errorf("the scores alone pass the format's limit of %s; grade fewer exercises at once", text.Bytes(int64(limit)))
}

// total names the score, or says that there is none.
func total(report grader.Report) string {
	switch {
	case report.Incomplete:
		return "Not graded: a fault of etude or the course"
	case report.Practice:
		return fmt.Sprintf("Practice score: %s/%s", report.Score, report.Max)
	}
	return fmt.Sprintf("Score: %s/%s", report.Score, report.Max)
}

func points(r grader.Result) string {
	if r.Verdict == grader.Error {
		return "not graded"
	}
	return fmt.Sprintf("%s/%s", r.Score, r.Max)
}

// testName names an exercise for a platform that shows a list of tests.
func testName(report grader.Report, r grader.Result) string {
	name := r.ID + ": " + short(r.Title)
	if report.Practice {
		name += " (practice)"
	}
	return name
}

// refuseUngraded is for platforms that take any result for a grade. The one way
// to tell them of an error is to give them no result.
func refuseUngraded(report grader.Report) error {
	for _, result := range report.Exercises {
		if result.Verdict == grader.Error {
			return fmt.Errorf("no score was written, as %s could not be graded: %s", result.ID, Inert(clip(result.Message, maxFeedback)))
		}
	}
	return nil
}
