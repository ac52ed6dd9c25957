package show

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/fatih/color"

	"example.com/etude/grader/internal/draw"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/pane"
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
	if row.Mark == repeated || row.Mark == remembered && frame >= row.Ends {
		line += "  " + paintMark(row.Mark, row.Mark)
	}
	return line
}

func (r *Replay) heading() string { return paint(r.Call, color.Bold) + "  " + r.Input }

// hasTree reports whether the calls are worth drawing.
func (r *Replay) hasTree() bool { return len(r.Rows) > 1 || !r.HasLines }

// Text tells the whole replay at once, for where there is no terminal.
func (r *Replay) Text() string {
	const maxRows, width = 200, 120
	end := len(r.Frames) - 1
	var parts [][]string
	if r.Picture != nil {
		parts = [][]string{{r.Picture.Paint(paintCell)}, r.moves(), {r.PictureAt(end).Paint(paintCell)}}
	} else if r.hasTree() {
		var rows []string
		for _, row := range lists.First(r.Rows, maxRows) {
			rows = append(rows, row.line(end))
		}
		parts = [][]string{append(rows, more(len(r.Rows)-maxRows, "more call")...), {r.legend(false)}}
	}
	if r.HasLines {
		parts = append(parts, r.moves(), r.tablePane(Frame{Tables: r.Frames[end].Tables}, width, maxRows))
	}
	told := r.heading() + "\n\n"
	for _, part := range parts {
		if joined := strings.Join(part, "\n"); joined != "" {
			told += joined + "\n\n"
		}
	}
	return told + r.Summary + "\n" + r.caption(r.Frames[end]) + "\n"
}

// moves tells the first frames, each beside its line if lines were traced.
func (r *Replay) moves() (lines []string) {
	const maxMoves, width = 40, 44
	moves := r.Frames[1 : len(r.Frames)-1]
	shown, margin := lists.First(moves, maxMoves), 0
	for _, frame := range shown {
		margin = max(margin, ansi.StringWidth(r.label(frame)))
	}
	for _, frame := range shown {
		if r.HasLines && frame.Line >= 1 && frame.Line <= len(r.Source) {
			frame.Say = pane.Fit(strings.TrimSpace(r.Source[frame.Line-1]), width) + "  " + frame.Say
		}
		lines = append(lines, strings.TrimRight(pane.Fit(r.label(frame), margin)+frame.Say, " "))
	}
	return append(lines, more(len(moves)-maxMoves, "more move")...)
}

func more(n int, noun string) []string {
	if n <= 0 {
		return nil
	}
	return []string{"and " + text.Count(n, noun)}
}

func (r *Replay) caption(f Frame) string { return strings.TrimSuffix(r.label(f)+f.Say, ": ") }

// label names a frame's line, if it has one, to go before other text.
func (r *Replay) label(f Frame) string {
	if f.Line < 1 || f.Line > len(r.places) {
		return ""
	}
	return r.places[f.Line-1].String() + ": "
}
