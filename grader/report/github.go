package report

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/text"
)

// GitHub's limits.
const (
	maxAnnotations = 10   // of one level, in one step
	maxAnnotation  = 4000 // it cuts a message at 4,096 characters
)

// writeGitHub writes the text format and annotations for the log of a GitHub
// Actions step, and adds to the step's summary and outputs.
func writeGitHub(w io.Writer, report grader.Report) error {
	texts := feedback(report)
	_, err := io.WriteString(w, Harmless(Painter{}.Report(report))+annotations(report, texts))
	return cmp.Or(err,
		appendTo("GITHUB_OUTPUT", func(w io.Writer, _ int) error { return writeOutputs(w, report) }),
		appendTo("GITHUB_STEP_SUMMARY", func(w io.Writer, used int) error { return writeSummary(w, report, texts, summaryLimit-used) }))
}

// appendTo adds to the file that a variable names, if it names one.
func appendTo(variable string, write func(w io.Writer, used int) error) error {
	path := os.Getenv(variable)
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return fmt.Errorf("%s: %w", variable, err)
	}
	info, err := file.Stat()
	if err == nil {
		err = write(file, int(info.Size()))
	}
	return cmp.Or(err, file.Close())
}

// writeOutputs leaves the score empty where there is none, so that a later step
// cannot take a fault of the course for lost points.
func writeOutputs(w io.Writer, report grader.Report) error {
	status, score := "fail", fmt.Sprint(report.Score)
	if report.Incomplete {
		status, score = "error", ""
	} else if report.Passed() {
		status = "pass"
	}
	_, err := fmt.Fprintf(w, "status=%s\nscore=%s\nmax=%s\npractice=%t\nleft-out=%s\n",
		status, score, report.Max, report.Practice, strings.Join(report.LeftOut, ","))
	return err
}

// annotations marks each failure where it lies. Exercises with no work in them
// share one warning, so that they crowd out no real failure.
func annotations(report grader.Report, texts []string) string {
	var marks, unmarked, untouched []string
	for i, r := range report.Exercises {
		switch {
		case r.Verdict == grader.Pass:
		case r.Verdict == grader.Todo || r.Verdict == grader.Missing:
			untouched = append(untouched, r.ID)
		case len(marks) == maxAnnotations:
			unmarked = append(unmarked, r.ID)
		default:
			marks = append(marks, annotation("error", whereItFailed(r), fmt.Sprintf("%s: %s, %s", r.ID, r.Verdict, points(r)), texts[i]))
		}
	}
	if len(unmarked) > 0 {
		marks = append(marks, annotation("warning", "", "More failures, in the summary", strings.Join(unmarked, ", ")))
	}
	if len(untouched) > 0 {
		marks = append(marks, annotation("warning", "", "Not started or not found", strings.Join(untouched, ", ")))
	}
	return strings.Join(marks, "") + annotation("notice", "", "etude", strings.TrimSpace(total(report)+"\n"+Notes(report)))
}

// whereItFailed returns the properties that tie an annotation to the source.
func whereItFailed(r grader.Result) string {
	if r.Verdict == grader.Error { // not the file's fault
		return ""
	}
	var at grader.Place
	if first := r.FirstFailure(); len(r.Faults) > 0 {
		at = r.Faults[0].Place
	} else if first != nil && first.Detail != nil && len(first.Detail.Places) > 0 {
		at = first.Detail.Places[0]
	}
	if at.Cell > 0 { // GitHub knows only the lines of the notebook's JSON
		at.Line, at.Column = 1, 0
	}
	file := r.File
	if at.File != "" { // it lies beside the result's, whose path starts at the repository
		file = path.Join(path.Dir(r.File), path.Base(at.File))
	}
	where := fmt.Sprintf("file=%s,line=%d,", escapeProperty(clip(file, 1000)), max(at.Line, 1))
	if at.Column > 0 {
		where += fmt.Sprintf("col=%d,", at.Column)
	}
	return where
}

func annotation(level, where, title, message string) string {
	return fmt.Sprintf("::%s %stitle=%s::%s\n", level, where, escapeProperty(title), escapeData(text.Clip(Inert(message), maxAnnotation)))
}

func escapeData(s string) string {
	return strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace(s)
}

func escapeProperty(s string) string {
	return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(escapeData(Inert(s)))
}
