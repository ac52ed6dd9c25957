package watch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/fatih/color"

	"example.com/etude/grader"
	"example.com/etude/grader/pane"
	"example.com/etude/grader/report"
	"example.com/etude/grader/text"
	"example.com/etude/grader/workspace"
)

// List returns the exercises under their chapters, with the current one marked.
func List(entries []workspace.Entry, current string) string {
	var out strings.Builder
	chapter := ""
	for i, row := range rows(entries) {
		if entries[i].Chapter != chapter {
			if chapter = entries[i].Chapter; i > 0 {
				out.WriteString("\n")
			}
			out.WriteString(paint(text.Line(cmp.Or(chapter, "Others")), color.Bold) + "\n")
		}
		out.WriteString(cursor(entries[i].ID == current) + row + "\n")
	}
	return out.String() + "\n" + summary(entries) + "\n"
}

func rows(entries []workspace.Entry) (rows []string) {
	width, pointsWidth, points := 0, len("10/10"), make([]string, len(entries))
	for i, entry := range entries {
		if entry.Max > 0 && entry.Verdict != grader.Todo && entry.Verdict != grader.Error {
			points[i] = fmt.Sprintf("%s/%s", entry.Score, entry.Max)
		}
		width, pointsWidth = max(width, len(entry.ID)), max(pointsWidth, len(points[i]))
	}
	for i, entry := range entries {
		verdict := report.Stdout().Verdict(entry.Verdict, fmt.Sprintf("%-7s", entry.Verdict))
		rows = append(rows, fmt.Sprintf("%s %*s  %-*s  %s", verdict, pointsWidth, points[i], width, entry.ID, text.Line(entry.Title)))
	}
	return rows
}

func cursor(here bool) string {
	if here {
		return paint("> ", color.FgCyan, color.Bold)
	}
	return "  "
}

func countDone(entries []workspace.Entry) (done int) {
	for _, entry := range entries {
		if entry.Verdict == grader.Pass {
			done++
		}
	}
	return done
}

func summary(entries []workspace.Entry) string {
	return fmt.Sprintf("%d of %d done", countDone(entries), len(entries))
}

// A picker is the list on the screen, narrowed by what has been typed.
type picker struct {
	query string
	row   int // among the matches
}

// matches returns the entries that have every word of the query.
func (p *picker) matches(entries []workspace.Entry) []workspace.Entry {
	words := strings.Fields(strings.ToLower(p.query))
	found := slices.DeleteFunc(slices.Clone(entries), func(e workspace.Entry) bool {
		about := strings.ToLower(strings.Join([]string{e.ID, e.Title, e.Chapter, string(e.Verdict)}, " "))
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(about, word) })
	})
	p.row = max(0, min(p.row, len(found)-1))
	return found
}

func (p *picker) press(key tea.KeyPressMsg, entries []workspace.Entry, page int) (chosen string, closed bool) {
	switch found := p.matches(entries); {
	case key.Code == tea.KeyEscape:
		return "", true
	case key.Code == tea.KeyEnter && len(found) > 0:
		return found[p.row].ID, true
	case key.Code == tea.KeyBackspace || key.String() == "ctrl+h":
		_, size := utf8.DecodeLastRuneInString(p.query)
		p.query = p.query[:len(p.query)-size]
	case key.Text != "":
		p.query, p.row = p.query+key.Text, 0
	default:
		p.row += distance(key.String(), page)
	}
	return "", false
}

// lines returns the part of the list that is around the chosen row.
func (p *picker) lines(entries []workspace.Entry, height int) []string {
	found := rows(p.matches(entries))
	if len(found) == 0 {
		return []string{"No exercise matches."}
	}
	for i := range found {
		found[i] = cursor(i == p.row) + found[i]
	}
	return pane.Window(found, p.row-height/2, height)
}
