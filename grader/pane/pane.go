// Package pane lays out lines of text on a terminal.
package pane

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/fatih/color"

	"example.com/etude/grader/report"
)

// Gutter is the number of columns between two panes.
const Gutter = 3

func faint(s string) string { return report.Stdout().Paint(s, color.Faint) }

// Rule returns a line across so many columns.
func Rule(width int) string { return faint(strings.Repeat("─", max(width, 0))) }

// Fit cuts or pads a line to the width.
func Fit(line string, width int) string {
	line = ansi.Truncate(line, max(width, 0), "…")
	return line + strings.Repeat(" ", max(0, width-ansi.StringWidth(line)))
}

// Fill returns exactly so many lines.
func Fill(lines []string, height int) []string {
	return slices.Concat(lines, make([]string, max(0, height-len(lines))))[:max(0, height)]
}

// Window returns at most height items from the one at top, or else the last ones.
func Window[T any](items []T, top, height int) []T {
	top = max(0, min(top, len(items)-height))
	return items[top:min(len(items), top+max(height, 0))]
}

// Beside sets two panes side by side, the left one in so many columns.
func Beside(left, right []string, width int) []string {
	lines := Fill(left, max(len(left), len(right)))
	for i, line := range Fill(right, len(lines)) {
		lines[i] = Fit(lines[i], width) + faint(" │ ") + line
	}
	return lines
}

// Flow fills lines with items that have a gap between them, and breaks only there.
func Flow(items []string, gap string, width int) (lines []string) {
	for _, item := range items {
		if last := len(lines) - 1; last >= 0 && ansi.StringWidth(lines[last]+gap+item) <= width {
			lines[last] += gap + item
		} else {
			lines = append(lines, item)
		}
	}
	return lines
}

// Join returns the lines as one text, each cut to the width.
func Join(lines []string, width int) string {
	cut := make([]string, len(lines))
	for i, line := range lines {
		cut[i] = ansi.Truncate(line, width, "…")
	}
	return strings.Join(cut, "\n")
}
