package class

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/etude/grader/class/gradebook"
	"example.com/etude/grader/text"
)

// OpenSheet reads the teacher's gradebook, for grades out of most.
func OpenSheet(path, column, points string, most int, out string) (*gradebook.Sheet, error) {
	given, _ := os.Stat(path)
	if written, _ := os.Stat(filepath.Join(out, GradebookFile)); os.SameFile(given, written) {
		return nil, fmt.Errorf("%s is where the filled-in copy goes; keep your own gradebook elsewhere", path)
	}
	sheet, err := gradebook.Open(path, column)
	if err != nil {
		return nil, err
	}
	return sheet, sheet.Expect(most, points)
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

// Fill writes the teacher's sheet into the folder with the totals entered, and
// returns an account of every row that it left alone.
func (o *Outcome) Fill(sheet *gradebook.Sheet) (string, error) {
	account := sheet.Fill(o.grades())
	if err := (&Folder{Dir: o.Dir}).write(GradebookFile, sheet.Write); err != nil {
		return "", err
	}
	o.SheetRemoved = false
	var out strings.Builder
	fmt.Fprintf(&out, "Gradebook: %s, with %s entered under %q\n", filepath.Join(o.Dir, GradebookFile), text.Count(account.Entered, "grade"), sheet.Column())
	for _, list := range account.Lists {
		fmt.Fprintf(&out, "\n%s (%s):\n", list.Title, text.Number(len(list.Lines)))
		for _, line := range list.Lines {
			out.WriteString(bullet(text.Line(line)))
		}
	}
	return out.String(), nil
}
