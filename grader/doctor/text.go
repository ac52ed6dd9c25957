package doctor

import (
	"fmt"
	"runtime"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/report"
	"example.com/etude/grader/text"
)

// remedy says how to get a sandbox that keeps secrets.
func remedy() string {
	if runtime.GOOS == "linux" {
		return "Use Linux 5.13 or later with Landlock and seccomp on, or run as root with the course closed to other users (chmod 700)."
	}
	return "Grade it on Linux, as in WSL 2, a container or CI."
}

// Text lays the diagnosis out for a terminal.
func (d Diagnosis) Text(painter report.Painter) string {
	var out strings.Builder
	mark := func(sound, needed bool) string {
		switch {
		case sound:
			return painter.Verdict(grader.Pass, "✓")
		case needed:
			return painter.Verdict(grader.Wrong, "✗")
		}
		return "-"
	}
	width := 0
	for _, f := range d.Setup {
		width = max(width, len(f.Name))
	}
	for _, f := range d.Setup {
		fmt.Fprintf(&out, "%s %-*s  %s\n", mark(f.Sound, f.Needed), width, text.Line(f.Name), text.Brief(f.Text, 500))
	}
	if len(d.Protections) > 0 {
		out.WriteString("\nWhat a solution tried in the sandbox:\n")
	}
	for _, p := range d.Protections {
		outcome := "ALLOWED"
		if p.Holds {
			outcome = "stopped"
		}
		fmt.Fprintf(&out, "%s %s  %s\n", mark(p.Holds, true), outcome, p.Name)
	}
	switch {
	case !d.Ready():
		out.WriteString("\nSolutions cannot be graded here until what is marked ✗ at the top is mended.\n")
	case d.Refusal == nil:
		out.WriteString("\nYour own solutions and other people's can be graded here.\n")
	default:
		fmt.Fprintf(&out, "\nYour own solutions can be graded here.\nOther people's code cannot: %s.\n%s\n", text.Line(d.Refusal.Error()), remedy())
	}
	return out.String()
}
