package report

import (
	"fmt"
	"html"
	"io"
	"strings"

	"example.com/etude/grader"
)

const summaryLimit = 1 << 20 // past it, GitHub drops a step's whole summary

// writeSummary writes Markdown of less than limit bytes. Ids are the only text
// outside HTML blocks, and inside them Markdown has no meaning.
func writeSummary(w io.Writer, report grader.Report, texts []string, limit int) error {
	heading := "\n## " + total(report) + "\n\n"
	var table strings.Builder
	for note := range strings.Lines(Notes(report)) {
		table.WriteString("<p>" + html.EscapeString(strings.TrimSpace(note)) + "</p>\n\n")
	}
	table.WriteString("| | Exercise | Verdict | Points |\n|---|---|---|--:|\n")
	for _, r := range report.Exercises {
		fmt.Fprintf(&table, "| %s | `%s` | %s | %s |\n", mark(r.Verdict), r.ID, r.Verdict, points(r))
	}
	// The step may have used up the room before etude ran. The log has it all.
	if len(heading) >= limit {
		return nil
	} else if len(heading)+table.Len() >= limit {
		_, err := io.WriteString(w, heading)
		return err
	}
	return writeFitting(w, limit, func(room int) (string, error) {
		var details strings.Builder
		for i, r := range report.Exercises {
			if room > 0 && r.Verdict != grader.Pass && r.Verdict != grader.Todo {
				fmt.Fprintf(&details, "\n<details><summary>%s</summary>\n\n<pre>%s</pre>\n\n</details>\n",
					html.EscapeString(testName(report, r)), html.EscapeString(Inert(clip(texts[i], room))))
			}
		}
		return heading + table.String() + details.String(), nil
	})
}

func mark(verdict grader.Verdict) string {
	switch verdict {
	case grader.Pass:
		return "✅"
	case grader.Todo, grader.Missing:
		return "⬜"
	case grader.Error:
		return "⚠️"
	}
	return "❌"
}
