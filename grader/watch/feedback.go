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
	if m.slow && r != nil { // it is the verdict on an earlier text
		r, parts = nil, []string{paint("Grading your latest save…", color.FgCyan, color.Bold) + "\n"}
	}
	parts = append(parts, m.earlyAdvice(p))
	// On a narrow screen, an exercise that is not begun shows its statement first.
	if r != nil && (r.Verdict != grader.Todo || len(r.Cases) > 0 || m.width >= sideBySide) {
		brief, details := splitDetails(*r)
		parts = append(parts, p.Headline(*r)+"\n", p.Body(brief), p.Body(details), report.Notes(grader.Report{Practice: m.workspace.Course.Pack}))
		switch {
		case r.Verdict == grader.Missing && !m.workspace.InPlace:
			parts = append(parts, "Press x to get the stub back.\n")
		case r.Verdict == grader.Pass && m.next() == "":
			parts = append(parts, p.Verdict(grader.Pass, "Every exercise is done.")+"\n")
		case r.Verdict == grader.Pass:
			parts = append(parts, p.Verdict(grader.Pass, "Done.")+" Press n for "+m.next()+".\n")
		}
	}
	if r == nil || r.Verdict != grader.Pass || m.hintAskedAt.After(m.gradedAt) {
		for i := range m.hints {
			parts = append(parts, Hint(m.hints, i, len(m.exercise.Hints)))
		}
	}
	return wrap(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return strings.TrimSpace(part) == "" }), "\n"), width)
}

// splitDetails splits a result in two. The points and the advice in words come
// first, so that a tall example does not push them out of view.
func splitDetails(r grader.Result) (brief, details grader.Result) {
	brief, details = r, grader.Result{File: r.File, Cases: r.Cases}
	brief.Advice, brief.Cases = nil, slices.Clone(r.Cases)
	for i := range brief.Cases {
		brief.Cases[i].Detail = nil
	}
	for _, advice := range r.Advice {
		if advice.Detail == nil && advice.Chart == "" {
			brief.Advice = append(brief.Advice, advice)
		} else {
			details.Advice = append(details.Advice, advice)
		}
	}
	return brief, details
}

// Hint returns one of the hints that were taken, out of all.
func Hint(taken []string, i, all int) string {
	return paint(fmt.Sprintf("Hint %d of %d:", i+1, all), color.FgMagenta, color.Bold) + " " + text.Safe(strings.TrimSpace(taken[i])) + "\n"
}
