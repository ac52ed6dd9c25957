package watch

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/fatih/color"

	"example.com/etude/grader/pane"
	"example.com/etude/grader/report"
)

// paint styles each word by itself, so that no style runs over a line's end.
func paint(s string, attributes ...color.Attribute) string {
	words := strings.Split(s, " ")
	for i, word := range words {
		words[i] = report.Stdout().Paint(word, attributes...)
	}
	return strings.Join(words, " ")
}

// wrap breaks text into lines of at most width columns, each indented like the
// line that it continues.
func wrap(s string, width int) (lines []string) {
	// ansi.Wrap breaks after any hyphen, which would part a minus from its number.
	// It is hidden as a private character, which text.Safe lets nobody else use.
	const hyphen = "\ue000"
	width = max(width, 2) // the widest character
	for line := range strings.Lines(strings.NewReplacer("\t", "    ", "-", hyphen).Replace(s)) {
		line = strings.TrimRight(line, " \n")
		words := strings.TrimLeft(line, " ")
		margin := strings.Repeat(" ", min(len(line)-len(words), (width-2)/2))
		for row := range strings.SplitSeq(ansi.Wrap(words, width-len(margin), ""), "\n") {
			lines = append(lines, margin+strings.ReplaceAll(row, hyphen, "-"))
		}
	}
	return lines
}

// hang puts a mark before the first line, and as much space before the others.
func hang(mark string, lines []string) []string {
	for i := range lines {
		lines[i] = mark + lines[i]
		mark = strings.Repeat(" ", ansi.StringWidth(mark))
	}
	return lines
}

// layOutTable sets rows in columns under the first. Where those do not fit, each
// row becomes a paragraph of headings and cells.
func layOutTable(rows [][]string, width int) (lines []string) {
	headings := rows[0]
	widths, total := make([]int, len(headings)), -2
	for column := range headings {
		for _, row := range rows {
			widths[column] = max(widths[column], ansi.StringWidth(row[column]))
		}
		total += widths[column] + 2
	}
	if total > width {
		return layOutParagraphs(headings, rows[1:], width)
	}
	for _, row := range rows {
		cells := make([]string, len(widths))
		for column := range cells {
			cells[column] = pane.Fit(row[column], widths[column])
		}
		lines = append(lines, strings.TrimRight(strings.Join(cells, "  "), " "))
	}
	return slices.Insert(lines, 1, pane.Rule(total))
}

func layOutParagraphs(headings []string, rows [][]string, width int) (lines []string) {
	for i, row := range rows {
		if i > 0 {
			lines = append(lines, "")
		}
		for column, heading := range headings {
			lines = append(lines, wrap(paint(heading+":", color.Faint)+" "+row[column], width)...)
		}
	}
	return lines
}
