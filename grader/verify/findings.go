package verify

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/report"
	"example.com/etude/grader/text"
)

// Findings are what verifying one exercise found.
type Findings struct {
	ID     string
	Groups []string // the columns of the table
	Rows   []Row
	// Broken is why the exercise cannot be graded at all.
	Broken   string
	Problems []string
	Notes    []string // worth a look, but no fault
	// Untried are the languages that are not installed, each with the reason.
	Untried []string `json:"-"`
	// Reused says that they came from the cache, as nothing has changed.
	Reused bool `json:"-"`
}

// A Row is how one solution fared on the course's own seed.
type Row struct {
	Name, Language string
	Cells          []Cell // one for each group
	Score, Max     course.Points

	// Problem says what is wrong with the solution, whose entry is at Path.
	Path, Problem string
}

// A Cell is how one solution fared in one group.
type Cell struct {
	Verdict grader.Verdict
	// Share is the most of a step limit that it used on any seed, in a speed group.
	// For a slow one, counting stops at the margin.
	Share float64
}

// Sound reports whether nothing is wrong with the exercise.
func (f Findings) Sound() bool { return f.Broken == "" && len(f.Problems) == 0 }

func (f *Findings) problem(format string, args ...any) {
	if problem := fmt.Sprintf(format, args...); !slices.Contains(f.Problems, problem) {
		f.Problems = append(f.Problems, problem)
	}
}

func (f *Findings) note(format string, args ...any) {
	f.Notes = append(f.Notes, fmt.Sprintf(format, args...))
}

// Text returns a table of solutions against groups, with what is wrong below it.
func (f Findings) Text(painter report.Painter) string {
	headline := painter.Verdict(grader.Pass, "sound  ")
	if f.Broken != "" {
		headline = painter.Verdict(grader.Error, "broken ")
	} else if !f.Sound() {
		headline = painter.Verdict(grader.Wrong, "unsound")
	}
	var out strings.Builder
	out.WriteString(headline + " " + f.ID + "\n" + f.table(painter))
	item := func(mark, content string) {
		out.WriteString("  " + mark + " " + strings.ReplaceAll(text.Safe(content), "\n", "\n    ") + "\n")
	}
	for _, problem := range append([]string{f.Broken}, f.Problems...) {
		if problem != "" {
			item(painter.Verdict(grader.Wrong, "✗"), problem)
		}
	}
	for _, note := range f.Notes {
		item("·", note)
	}
	return report.Inert(out.String())
}

func (f Findings) table(painter report.Painter) string {
	if len(f.Rows) == 0 {
		return ""
	}
	lines := [][]string{append(append([]string{"", ""}, f.Groups...), "points")}
	for _, row := range f.Rows {
		line := []string{row.Name, row.Language}
		for _, cell := range row.Cells {
			line = append(line, cell.String())
		}
		lines = append(lines, append(line, fmt.Sprintf("%s/%s", row.Score, row.Max)))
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
		if n > 0 && f.Rows[n-1].Problem != "" {
			mark = painter.Verdict(grader.Wrong, "✗")
		}
		out.WriteString("  " + mark + " ")
		for i, content := range line[:len(line)-1] {
			padding := strings.Repeat(" ", widths[i]-len([]rune(content))+2)
			if n > 0 && i >= 2 {
				content = painter.Verdict(f.Rows[n-1].Cells[i-2].Verdict, content)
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

// A Tally sums up findings.
type Tally struct {
	Sound           int
	Unsound, Broken []string
	Lessons         []string // that are unsound
	Untried         []string
}

// Add counts an exercise.
func (t *Tally) Add(f Findings) {
	t.Untried = lists.SortedSet(t.Untried, f.Untried)
	switch {
	case f.Broken != "":
		t.Broken = append(t.Broken, f.ID)
	case !f.Sound():
		t.Unsound = append(t.Unsound, f.ID)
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
	if len(t.Lessons) > 0 {
		summary += " Unsound lessons: " + text.Clip(text.Line(strings.Join(t.Lessons, ", ")), 300) + "."
	}
	for _, reason := range t.Untried {
		summary += "\nNot tried in " + text.Line(reason) + "."
	}
	return summary
}
