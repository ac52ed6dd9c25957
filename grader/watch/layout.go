package watch

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/fatih/color"

	"example.com/etude/grader"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/pane"
	"example.com/etude/grader/text"
)

const (
	// From sideBySide columns up, the verdict stands beside the statement.
	sideBySide     = 110
	statementWidth = 80 // at most
)

// frame returns the whole screen.
func (m *model) frame() string {
	if m.workspace == nil || m.width == 0 {
		return ""
	}
	top, bottom, height := m.borders()
	var body []string
	below := 0
	m.scrollBy(0) // a resize or a shorter verdict may have left it past the end
	if m.picker != nil {
		body = m.picker.lines(m.entries, height)
	} else {
		body, below = m.body(height)
	}
	lines := slices.Concat(top, pane.Fill(body, height), []string{m.divider(below)}, bottom)
	return pane.Join(lines[max(0, len(lines)-m.height):], m.width) // on a tiny screen, keep the keys
}

// borders returns the lines above and below the body, and the height that is left.
func (m *model) borders() (top, bottom []string, height int) {
	top = append(m.header(), pane.Rule(m.width))
	status := m.status()
	bottom = append(lists.First(status, max(1, m.height/3)), pane.Flow(m.keys(), "  ", m.width)...)
	return top, bottom, max(0, m.height-len(top)-1-len(bottom))
}

func (m *model) header() []string {
	done, all := countDone(m.entries), len(m.entries)
	size := min(24, m.width/4)
	filled := (done*(size-1) + all - 1) / all // rounded up, but full only when all are done
	if done == all {
		filled = size
	}
	bar := paint(strings.Repeat("█", max(0, filled)), color.FgGreen) + paint(strings.Repeat("░", size-max(0, filled)), color.Faint) + fmt.Sprintf(" %d/%d", done, all)
	title := paint(text.Line(m.workspace.Course.Title), color.Bold)
	var below string
	if m.picker != nil {
		below = "Search: " + text.Line(m.picker.query) + "▏"
	} else {
		if title = paint(m.id, color.Bold); m.exercise != nil {
			title = paint(text.Line(m.exercise.Title), color.Bold)
			if chapter := "  " + paint(text.Line(m.exercise.Chapter), color.Faint); ansi.StringWidth(title+chapter+bar) < m.width {
				title += chapter
			}
		}
		if below = "Edit " + paint(m.shown(m.paths), color.FgCyan); m.reading {
			title, below = paint(text.Line(m.exercise.Chapter), color.Bold), "The lesson. Press Enter for the exercise: "+text.Line(m.exercise.Title)
		}
	}
	// The path wraps and is never cut, since the student has to find it.
	return append([]string{pane.Fit(title, m.width-ansi.StringWidth(bar)-1) + " " + bar}, strings.Split(ansi.Hardwrap(below, m.width, true), "\n")...)
}

// divider is the rule under the body, which tells when there is more to see.
func (m *model) divider(below int) string {
	label := ""
	if below > 0 {
		label = fmt.Sprintf(" ↓ %s ", text.Count(below, "more line"))
	} else if m.scroll > 0 && m.picker == nil {
		label = " ↑ more above "
	}
	return pane.Rule(m.width-ansi.StringWidth(label)-2) + label + pane.Rule(2)
}

func (m *model) status() []string {
	var lines []string
	say := func(message string, style ...color.Attribute) {
		for _, line := range wrap(text.Safe(message), m.width) {
			lines = append(lines, paint(line, style...))
		}
	}
	if m.confirming {
		question := "Start this exercise afresh? Your version is backed up first."
		if m.verdict() == grader.Missing {
			question = "Restore the stub?"
		}
		say(question, color.FgYellow, color.Bold)
		return lines
	}
	say(m.notice, color.FgYellow)
	switch {
	case m.busy != "":
		say(m.busy, color.FgCyan)
	case m.slow:
		say("Grading…", color.FgCyan)
	case m.notice != "" || m.reading:
	case m.advising:
		say("Graded. Looking for the cause…", color.FgCyan)
	case m.result == nil || m.result.Verdict == grader.Todo && len(m.result.Cases) == 0:
		say("Each save of the file is graded here.", color.Faint)
	default:
		say(fmt.Sprintf("Graded at %s, in %s ms.", m.gradedAt.Format(time.TimeOnly), text.Number(m.took.Milliseconds())), color.Faint)
	}
	return lines
}

func (m *model) keys() (items []string) {
	keys := []string{"h hint", "n next", "l list", "r run", "t try", "s show", "e edit", "x reset", "↑↓ scroll", "q quit"}
	if m.lesson != nil {
		keys[len(keys)-2] = "c lesson"
	}
	if m.width < sideBySide { // the divider tells of scrolling, and 80 columns hold no more
		keys = slices.DeleteFunc(keys, func(key string) bool { return key == "↑↓ scroll" })
	}
	if m.picker != nil {
		keys = []string{"type to search", "↑↓ choose", "enter open", "esc back"}
	} else if m.confirming {
		keys = []string{"y reset", "n keep it"}
	} else if m.reading {
		keys = []string{"enter exercise", "s replay the example", "↑↓ scroll", "q quit"}
	}
	for _, key := range keys {
		name, does, _ := strings.Cut(key, " ")
		items = append(items, paint(name, color.FgCyan, color.Bold)+" "+does)
	}
	return items
}

// body returns the part of the columns that is in view, and how many lines lie below.
func (m *model) body(height int) (lines []string, below int) {
	left, right, _ := m.columns()
	below = max(0, overflow(left, height)+overflow(right, height)-m.scroll)
	// The feedback scrolls first, so that a hint does not move the statement.
	lines = pane.Window(left, m.scroll-overflow(right, height), height)
	if m.width < sideBySide || m.reading {
		return lines, below
	}
	return pane.Beside(pane.Fill(lines, height), pane.Window(right, m.scroll, height), m.statement.width), below
}

// columns returns the statement and the feedback, and the line at which the
// hints end. On a narrow screen both are in left, with the feedback first.
func (m *model) columns() (left, right []string, hintsEnd int) {
	width, rest := min(m.width, statementWidth), m.width
	if m.reading {
		return lessonLines(m.lesson, m.workspace.Language, "Press s to watch it run.", width), nil, 0
	} else if m.width >= sideBySide {
		width = min(statementWidth, (m.width-pane.Gutter)*9/20)
		rest = m.width - pane.Gutter - width
	}
	source := ""
	if m.exercise != nil {
		source = m.exercise.Statement
		if first, others, _ := strings.Cut(source, "\n"); strings.TrimSpace(first) == "# "+m.exercise.Title {
			source = others // the header has it
		}
		source = rulesNote(m.exercise, m.workspace.LanguageOf(&m.exercise.Spec)) + source
	}
	if cached := &m.statement; cached.source != source || cached.width != width {
		cached.source, cached.width, cached.lines = source, width, markdown(source).lines(width)
	}
	feedback := m.feedback(rest)
	switch {
	case m.width >= sideBySide:
		return m.statement.lines, feedback, len(feedback)
	case len(feedback) == 0:
		return m.statement.lines, nil, 0
	}
	return slices.Concat(feedback, []string{"", pane.Rule(m.width)}, m.statement.lines), nil, len(feedback)
}

func overflow(lines []string, height int) int { return max(0, len(lines)-height) }

func (m *model) scrollBy(lines int) {
	left, right, _ := m.columns()
	_, _, height := m.borders()
	last := overflow(left, height) + overflow(right, height)
	m.scroll = max(0, min(m.scroll+lines, last))
}

func (m *model) scrollToHint() {
	_, _, end := m.columns()
	_, _, height := m.borders()
	m.scroll = max(0, end-height)
}
