package report

import (
	"fmt"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/text"
)

// Failures is Body for staff: it lays out every case that failed, of a result that reveals them.
func (p Painter) Failures(r grader.Result) string {
	if r.Verdict == grader.Pass && r.FirstFailure() == nil {
		return ""
	}
	var out strings.Builder
	for _, fault := range r.Faults {
		out.WriteString(p.place(r.File, fault.Place, fault.Text))
	}
	if len(r.Cases) > 0 {
		out.WriteString(p.groups(grader.Result{Groups: r.Groups}))
	} else if len(r.Faults) == 0 {
		out.WriteString(r.Message + "\n")
	}
	var cases strings.Builder
	failed, skipped := 0, 0
	for _, c := range r.Cases {
		if c.Verdict == grader.Skipped {
			skipped++
		} else if c.Failed() && c.Detail != nil {
			failed++
			cases.WriteString("\n" + p.shownCase(r.File, c))
		}
	}
	if failed > 0 {
		fmt.Fprintf(&out, "\nFailed: %s of %s.\n", text.Number(failed), text.Count(len(r.Cases), "case"))
	}
	if skipped > 0 {
		fmt.Fprintf(&out, "Not run, after a failure in the same group: %s.\n", text.Count(skipped, "case"))
	}
	return text.Indent(out.String()+cases.String(), "  ")
}
