package class

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/class/gradebook"
	"example.com/etude/grader/text"
)

// OpenSheet reads the teacher's gradebook, for the totals of a whole assignment.
func OpenSheet(path, column, points string, terms Terms, out string) (*gradebook.Sheet, error) {
	given, _ := os.Stat(path)
	if written, _ := os.Stat(filepath.Join(out, GradebookFile)); os.SameFile(given, written) {
		return nil, fmt.Errorf("%s is where the filled-in copy goes; keep your own gradebook elsewhere", path)
	}
	if len(terms.LeftOut) > 0 {
		return nil, fmt.Errorf("no gradebook is filled in from part of an assignment: %w", grader.LeftOutError(terms.LeftOut))
	}
	sheet, err := gradebook.Open(path, column)
	if err != nil {
		return nil, err
	}
	return sheet, sheet.Expect(terms.Max, points)
}

func (run *Run) grades() []gradebook.Grade {
	held := map[Status]string{Missing: gradebook.NotHandedIn, Review: "to review", Error: "not graded, through an error"}
	grades := make([]gradebook.Grade, len(run.Rows))
	for i, row := range run.Rows {
		grades[i] = gradebook.Grade{Student: row.Student, Max: run.Max, Held: held[row.Status]}
		if total := row.Total(); total != nil {
			grades[i].Score = *total
		}
	}
	return grades
}

// gradebookSummary accounts for every row that was left alone.
func (o *Outcome) gradebookSummary() string {
	var out strings.Builder
	fmt.Fprintf(&out, "Gradebook: %s, with %s entered under %q\n", filepath.Join(o.Dir, GradebookFile), text.Count(o.Account.Entered, "grade"), o.Column)
	for _, list := range o.Account.Lists {
		fmt.Fprintf(&out, "\n%s (%s):\n", list.Title, text.Number(len(list.Lines)))
		for _, line := range list.Lines {
			out.WriteString(bullet(text.Line(line)))
		}
	}
	return out.String()
}
