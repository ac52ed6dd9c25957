package author

import (
	"fmt"
	"math"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/report"
	"example.com/etude/grader/text"
)

// Text returns the proof as a table of solutions against groups, with what is
// wrong below it.
func (p Proof) Text(painter report.Painter) string {
	headline := painter.Verdict(grader.Pass, "sound  ")
	if p.Broken != "" {
		headline = painter.Verdict(grader.Error, "broken ")
	} else if !p.Sound() {
		headline = painter.Verdict(grader.Wrong, "unsound")
	}
	var out strings.Builder
	out.WriteString(headline + " " + p.ID + "\n" + p.table(painter))
	item := func(mark, content string) {
		out.WriteString("  " + mark + " " + strings.ReplaceAll(text.Safe(content), "\n", "\n    ") + "\n")
	}
	for _, problem := range append([]string{p.Broken}, p.Problems...) {
		if problem != "" {
			item(painter.Verdict(grader.Wrong, "✗"), problem)
		}
	}
	for _, note := range p.Notes {
		item("·", note)
	}
	return report.Inert(out.String())
}

func (p Proof) table(painter report.Painter) string {
	if len(p.Rows) == 0 {
		return ""
	}
	lines := [][]string{append(append([]string{"", ""}, p.Groups...), "points")}
	for _, row := range p.Rows {
		line := []string{row.Name, row.Language}
		for _, cell := range row.Cells {
			line = append(line, cell.String())
		}
		lines = append(lines, append(line, fmt.Sprintf("%d/%d", row.Score, row.Max)))
	}
	widths := make([]int, len(lines[0]))
	for _, line := range lines {
		for i := range line {
			line[i] = text.Line(line[i])
			widths[i] = max(widths[i], len([]rune(line[i])))
		}
	}
	var out strings.Builder
	for n, line := range lines {
		mark := " "
		if n > 0 && p.Rows[n-1].Unexpected {
			mark = painter.Verdict(grader.Wrong, "✗")
		}
		out.WriteString("  " + mark + " ")
		for i, content := range line[:len(line)-1] {
			padding := strings.Repeat(" ", widths[i]-len([]rune(content))+2)
			if n > 0 && i >= 2 {
				content = painter.Verdict(p.Rows[n-1].Cells[i-2].Verdict, content)
			}
			out.WriteString(content + padding)
		}
		out.WriteString(line[len(line)-1] + "\n")
	}
	return out.String()
}

func (c Cell) String() string {
	switch {
	case c.Share == 0:
		return string(c.Verdict)
	case c.Share >= margin:
		return fmt.Sprintf("%s >%d%%", c.Verdict, 100*margin)
	}
	return fmt.Sprintf("%s %.0f%%", c.Verdict, math.Ceil(100*c.Share))
}

// A Tally sums up proofs.
type Tally struct {
	Sound           int
	Unsound, Broken []string
}

// Add counts a proof.
func (t *Tally) Add(p Proof) {
	switch {
	case p.Broken != "":
		t.Broken = append(t.Broken, p.ID)
	case !p.Sound():
		t.Unsound = append(t.Unsound, p.ID)
	default:
		t.Sound++
	}
}

func (t Tally) String() string {
	total := t.Sound + len(t.Unsound) + len(t.Broken)
	summary := fmt.Sprintf("%s of %s exercises sound.", text.Number(t.Sound), text.Number(total))
	if total == 1 && t.Sound == 1 {
		summary = "The exercise is sound."
	} else if total == 1 {
		summary = "The exercise is not sound."
	}
	if len(t.Unsound) > 0 {
		summary += " Unsound: " + text.Clip(strings.Join(t.Unsound, ", "), 300) + "."
	}
	if len(t.Broken) > 0 {
		summary += " Broken: " + text.Clip(strings.Join(t.Broken, ", "), 300) + "."
	}
	return summary
}
