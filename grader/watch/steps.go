package watch

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"example.com/etude/grader"
	"example.com/etude/grader/text"
)

// Steps returns a table of a solution's steps beside the reference's, for each
// group. It is empty where none were counted.
func Steps(r grader.Result) string {
	var rows strings.Builder
	for _, group := range r.Groups {
		var own, reference int64
		note := ""
		for _, c := range r.Cases {
			if c.Group == group.Name {
				own, reference = own+c.Steps, reference+c.ReferenceSteps
			}
		}
		if group.Verdict != grader.Pass && group.Verdict != grader.Rule {
			note = fmt.Sprintf("  (%s, so not all were counted)", group.Verdict)
		}
		if reference > 0 {
			fmt.Fprintf(&rows, "%s\t%s\t%s\t%s\n", group.Name, text.Number(own), text.Number(reference), note)
		}
	}
	if rows.Len() == 0 {
		return ""
	}
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprint(table, "steps\tyours\treference\t\n", rows.String())
	_ = table.Flush() // a Builder takes everything
	return "\n" + out.String()
}
