package class

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/class/gradebook"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/text"
)

// OpenSheet reads the teacher's gradebook, for the totals of a whole assignment.
func OpenSheet(path, column, points string, terms Terms, out string) (*gradebook.Sheet, error) {
	sheet, err := openSheet(path, out)
	if err != nil {
		return nil, err
	}
	return terms.chooseColumn(sheet, column, points)
}

func openSheet(path, out string) (*gradebook.Sheet, error) {
	if disk.Same(path, filepath.Join(out, GradebookFile)) {
		return nil, fmt.Errorf("%s is where the filled-in copy goes; keep your own gradebook elsewhere", path)
	}
	return gradebook.Open(path)
}

func (t Terms) chooseColumn(sheet *gradebook.Sheet, column, points string) (*gradebook.Sheet, error) {
	if len(t.LeftOut) > 0 {
		return nil, fmt.Errorf("no gradebook is filled in from part of an assignment: %w", grader.LeftOutError(t.LeftOut))
	}
	sheet, err := sheet.Choose(column, cmp.Or(t.Title, t.Assignment))
	if err != nil {
		return nil, err
	}
	return sheet, sheet.Expect(t.Max, points)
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
func gradebookSummary(dir, column string, account gradebook.Account) string {
	var out strings.Builder
	fmt.Fprintf(&out, "Gradebook: %s, with %s entered under %q\n", filepath.Join(dir, GradebookFile), text.Count(account.Entered, "grade"), column)
	for _, list := range account.Lists {
		fmt.Fprintf(&out, "\n%s (%s):\n", list.Title, text.Number(len(list.Lines)))
		for _, line := range list.Lines {
			out.WriteString(bullet(text.Line(line)))
		}
	}
	return out.String()
}
