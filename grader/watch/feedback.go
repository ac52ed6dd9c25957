package watch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"example.com/etude/grader"
	"example.com/etude/grader/report"
	"example.com/etude/grader/text"
)

// feedback returns the verdict, the advice and the hints that were taken.
func (m *model) feedback(width int) []string {
	var parts []string
	r, p := m.result, report.Stdout()
	p.Width = width
	if m.slow && r != nil { // it is the verdict on an earlier text
		r, parts = nil, []string{paint("Grading your latest save…", color.FgCyan, color.Bold) + "\n"}
	}
	parts = append(parts, m.earlyAdvice(p))
	// On a narrow screen, an exercise that is not begun shows its statement first.
	if r != nil && (r.Verdict != grader.Todo || len(r.Cases) > 0 || m.width >= sideBySide) {
		parts = append(parts, p.Headline(*r)+"\n")
		switch {
		case r.Verdict == grader.Pass && m.next() == "":
			parts = append(parts, p.Verdict(grader.Pass, "Every exercise is done.")+"\n")
		case r.Verdict == grader.Pass:
			parts = append(parts, p.Verdict(grader.Pass, "Done.")+" Press n for "+m.next()+".\n")
		}
		parts = append(parts, p.Urgent(*r), report.Notes(grader.Report{Practice: m.workspace.Course.Pack}))
		if r.Verdict == grader.Missing && !m.workspace.InPlace {
			parts = append(parts, "Press x to get the stub back.\n")
		}
	}
	if r == nil || r.Verdict != grader.Pass || m.hintAskedAt.After(m.gradedAt) {
		for i := range m.hints {
			parts = append(parts, Hint(m.hints, i, len(m.exercise.Hints)))
		}
	}
	return wrap(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return strings.TrimSpace(part) == "" }), "\n"), width)
}

// Hint returns one of the hints that were taken, out of all.
func Hint(taken []string, i, all int) string {
	return paint(fmt.Sprintf("Hint %d of %d:", i+1, all), color.FgMagenta, color.Bold) + " " + text.Safe(strings.TrimSpace(taken[i])) + "\n"
}
