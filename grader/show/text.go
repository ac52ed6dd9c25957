package show

import (
	"fmt"
	"strings"

	"github.com/fatih/color"

	"example.com/etude/grader/internal/draw"
	"example.com/etude/grader/report"
	"example.com/etude/grader/text"
)

func paint(s string, attributes ...color.Attribute) string {
	return report.Stdout().Paint(s, attributes...)
}

func paintCell(role draw.Role, s string) string {
	switch role {
	case draw.Empty:
		return paint(s, color.Faint)
	case draw.Given, draw.Wall:
		return paint(s, color.Bold)
	case draw.Worn:
		return paint(s, color.FgRed)
	case draw.Path:
		return paint(s, color.FgGreen, color.Bold)
	}
	return paint(s, color.FgCyan)
}

// line writes a row as it stands in a frame.
func (row Row) line(frame int) string {
	line := paint(row.Branch, color.Faint) + row.Call
	if frame >= row.Ends && row.Result != "" {
		line += " " + row.Result
	}
	switch row.Mark {
	case repeated:
		line += "  " + paint(repeated, color.FgYellow)
	case remembered:
		line += "  " + paint(remembered, color.FgGreen)
	}
	return line
}

func (r *Replay) heading() string { return paint(r.Call, color.Bold) + "  " + r.Input }

// Text tells the whole replay at once, for where there is no terminal.
func (r *Replay) Text() string {
	const maxRows, maxMoves = 200, 40
	end := len(r.Frames) - 1
	lines := []string{r.heading(), ""}
	if r.Picture == nil {
		for _, row := range r.Rows[:min(len(r.Rows), maxRows)] {
			lines = append(lines, row.line(end))
		}
		lines = append(lines, more(len(r.Rows)-maxRows, "more call")...)
	} else {
		lines = append(lines, r.Picture.Paint(paintCell), "")
		for _, frame := range r.Frames[1:min(end, maxMoves+1)] {
			lines = append(lines, r.caption(frame))
		}
		lines = append(append(lines, more(end-1-maxMoves, "more move")...), "", r.PictureAt(end).Paint(paintCell))
	}
	if lines[len(lines)-1] != "" {
		lines = append(lines, "")
	}
	return strings.Join(append(lines, r.Summary, r.caption(r.Frames[end]), ""), "\n")
}

func more(n int, noun string) []string {
	if n <= 0 {
		return nil
	}
	return []string{"and " + text.Count(n, noun)}
}

func (r *Replay) caption(f Frame) string {
	if f.Line >= 1 && f.Line <= len(r.Labels) {
		return r.Labels[f.Line-1] + ": " + f.Say
	}
	if f.Line == 0 {
		return f.Say
	}
	return fmt.Sprintf("line %d: %s", f.Line, f.Say)
}
