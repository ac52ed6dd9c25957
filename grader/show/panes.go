package show

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/fatih/color"

	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/pane"
)

// This file lays out the parts of one frame for a terminal.

// maxCellWidth bounds a table's cells and labels.
const maxCellWidth = 14

// brackets set a marked cell off, where there is no colour too.
var brackets = map[string]string{"": " %s ", written: "[%s]", read: "(%s)", remembered: "<%s>"}

func paintMark(mark, s string) string {
	return paint(s, map[string][]color.Attribute{
		written: {color.FgCyan, color.Bold}, read: {color.FgMagenta}, remembered: {color.FgGreen}, repeated: {color.FgYellow},
	}[mark]...)
}

// legend explains the marks, or else only those of the call tree.
func (r *Replay) legend(withCells bool) string {
	var parts []string
	for _, meaning := range r.Legend {
		sample := meaning.Mark
		if withCells && len(r.Tables) > 0 && brackets[sample] != "" {
			sample = fmt.Sprintf(brackets[sample], sample)
		}
		if meaning.Mark == remembered || meaning.Mark == repeated {
			parts = append(parts, paintMark(meaning.Mark, sample)+paint(": "+meaning.Text, color.Faint))
		} else if withCells {
			parts = append(parts, paintMark(meaning.Mark, sample))
		}
	}
	return strings.Join(parts, "  ")
}

// sourcePane returns the lines around the one that is running, from a column on.
func (r *Replay) sourcePane(frame, height, column int) (lines []string) {
	running := r.Frames[frame].Line
	for i, line := range r.Source {
		label, line := fmt.Sprintf("%3d", r.places[i].Line), ansi.TruncateLeft(line, column, "")
		if i+1 == running {
			lines = append(lines, paint("▶"+label+"  "+line, color.FgYellow, color.Bold))
		} else {
			lines = append(lines, " "+paint(label, color.Faint)+"  "+line)
		}
	}
	// The pane moves only when the running line would leave it.
	top := 0
	for _, f := range r.Frames[:frame+1] {
		if f.Line > 0 && (f.Line <= top || f.Line > top+height) {
			top = f.Line - 1 - height/3
			top = max(0, min(top, len(lines)-height))
		}
	}
	return lines[top:min(len(lines), top+height)]
}

// variablePane returns the variables side by side, each cut to its share of the room.
func (r *Replay) variablePane(f Frame, width, height int) []string {
	for limit := width; ; limit = limit * 2 / 3 {
		var items []string
		for _, i := range f.Variables {
			v := r.Variables[i]
			shown := v.Name + " = " + ansi.Truncate(v.Text, max(limit-len(v.Name)-3, 4), "…")
			if slices.Contains(f.Changed, v.Name) {
				shown = paintMark(written, shown)
			}
			items = append(items, shown)
		}
		if lines := pane.Flow(items, "   ", width); len(lines) <= height || limit < 10 {
			return lists.First(lines, height)
		}
	}
}

// tablePane returns a frame's tables, one below the other.
func (r *Replay) tablePane(f Frame, width, height int) (lines []string) {
	for n, i := range f.Tables {
		const flat = 3 // lines that a table takes at least
		lines = append(lines, r.Tables[i].lines(f.Marks, width, height-len(lines)-flat*(len(f.Tables)-1-n))...)
	}
	return lists.First(lines, height)
}

func clip(cell string) string { return ansi.Truncate(cell, maxCellWidth, "…") }

// measure returns the widths of the rows' labels and of a cell.
func (t Table) measure() (margin, side int) {
	widest := func(texts []string) (n int) {
		for _, s := range texts {
			n = max(n, min(ansi.StringWidth(s), maxCellWidth))
		}
		return n
	}
	return widest(t.Rows), max(widest(t.Columns), widest(slices.Concat(t.Cells...)))
}

// width returns the room that all of it takes.
func (t Table) width() int {
	margin, side := t.measure()
	return max(len(t.Name+" is empty"), margin+1+len(t.Columns)*(side+2))
}

// lines draws as much of a table as fits, around its latest change.
func (t Table) lines(marks []Mark, width, height int) []string {
	if len(t.Columns) == 0 {
		return []string{paint(t.Name, color.Bold) + " is empty"}
	}
	margin, side := t.measure()
	pad := func(s string, n int) string { return strings.Repeat(" ", n-ansi.StringWidth(clip(s))) }
	columns := around(t.Columns, slices.Index(t.Columns, t.Latest.Column), max(1, (width-margin-1)/(side+2)))
	rows := around(t.Rows, slices.Index(t.Rows, t.Latest.Row), max(1, height-2))
	name, heading := paint(t.Name, color.Bold), pad("", margin+min(margin, 1))
	if len(columns) < len(t.Columns) || len(rows) < len(t.Rows) {
		name += paint(", in part", color.Faint)
	}
	for _, column := range columns {
		heading += pad(column, side) + " " + clip(column) + " "
	}
	lines := []string{name, paint(heading, color.Faint)}
	for _, row := range rows {
		line := pad(row, margin) + paint(clip(row), color.Faint) + strings.Repeat(" ", min(margin, 1))
		for _, column := range columns {
			cell, kind := t.Cells[slices.Index(t.Rows, row)][slices.Index(t.Columns, column)], ""
			if i := slices.IndexFunc(marks, func(m Mark) bool { return m.Table == t.Name && m.Key == Key{row, column} }); i >= 0 {
				kind = marks[i].Kind
			}
			if cell == "" {
				cell = "·"
			}
			line += pad(cell, side) + paintMark(kind, fmt.Sprintf(brackets[kind], clip(cell)))
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return lines
}

// treePane returns the rows around the running call, from a column on.
func (r *Replay) treePane(frame, height, column int) (lines []string) {
	focus := r.Frames[frame].Focus
	begun, _ := slices.BinarySearchFunc(r.Rows, frame+1, func(row Row, frame int) int { return row.Begins - frame })
	for _, row := range around(r.Rows[:begun], focus, height) {
		pointer := "  "
		if focus >= 0 && row == r.Rows[focus] {
			pointer = "▶ "
		}
		lines = append(lines, pointer+ansi.TruncateLeft(row.line(frame), column, ""))
	}
	return lines
}
