package class

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/handin"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/internal/table"
	"example.com/etude/grader/text"
)

// This file reads AdjustmentsFile; adjust.go applies it.

// An edit is what one line of AdjustmentsFile asks for a student.
type edit struct {
	Exercise string         `json:"exercise"` // empty for the total
	Score    *course.Points `json:"score,omitempty"`
	Add      course.Points  `json:"add,omitempty"`
	Percent  course.Points  `json:"percent,omitempty"` // to add, of the score
	Comment  string         `json:"comment,omitempty"`
	Group    string         `json:"group,omitempty"` // the key of the mistake, if the line is for all who made it
}

// edits are the lines of the file, by student.
type edits map[string][]edit

var adjustmentColumns = []string{"student", "exercise", "score", "add", "comment"}

// maxComment bounds the bytes of a comment.
const maxComment = 10_000

// readEdits reads the folder's AdjustmentsFile, if it has one. The error tells of the first lines that are wrong.
func (f *Folder) readEdits(terms Terms, students []handin.Student) (edits, error) {
	path := f.path(AdjustmentsFile)
	t, err := table.Read(path, func(cells []string) bool {
		isKnown := func(cell string) bool { return slices.Contains(adjustmentColumns, columnName(cell)) }
		return len(lists.Filter(cells, isKnown)) > 1 // a title may have one
	})
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, f.checkMisnamed()
	case err != nil || t.Header == nil:
		return nil, err
	case f.shard != Whole:
		return nil, fmt.Errorf("%s: a shard is only part of the class; move the file to the --out of `etude merge`", path)
	}
	columns, err := findColumns(t.Header)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	all, roster, replaced := edits{}, newRoster(students), map[[2]string]int{}
	var faults []error
	for _, row := range t.Rows {
		cells := map[string]string{}
		for name, column := range columns {
			cells[name] = strings.TrimSpace(row.Cells[column])
		}
		if cells["score"]+cells["add"]+cells["comment"] == "" { // as in a list of the class that was pasted in
			continue
		}
		id, unknown := roster.find(cells["student"])
		e, err := parseEdit(cells, terms)
		if group := groupIn(cells["student"]); group != "" && unknown != nil {
			id, e.Group, unknown = toGroups, group, e.checkForGroup()
		}
		if t.Separator == ',' {
			err = cmp.Or(checkDecimalComma(row.Cells, columns), err)
		}
		if target := [2]string{id, e.Exercise}; e.Score != nil && replaced[target] > 0 {
			err = fmt.Errorf("line %d sets that score of %s too; keep one of them", replaced[target], id)
		} else if e.Score != nil {
			replaced[target] = row.Line
		}
		all[id] = append(all[id], e)
		if err = cmp.Or(unknown, err); err != nil {
			faults = append(faults, fmt.Errorf("%s: line %d: %w", path, row.Line, err))
		}
		if len(faults) == maxLines {
			break
		}
	}
	return all, errors.Join(faults...)
}

// checkMisnamed keeps a file that was saved under another name from going unnoticed.
func (f *Folder) checkMisnamed() error {
	entries, _ := os.ReadDir(f.Dir)
	for _, entry := range entries {
		if stem, _, _ := strings.Cut(strings.ToLower(entry.Name()), "."); stem == "adjustments" || stem == "adjustment" {
			return fmt.Errorf("%s would not be applied; save it as CSV under the name %s, or move it", filepath.Join(f.Dir, entry.Name()), AdjustmentsFile)
		}
	}
	return nil
}

func columnName(heading string) string { return strings.TrimSuffix(handin.Plain(heading), "s") }

// findColumns lets the teacher keep further columns only beside all of etude's, as one could be a misspelling.
func findColumns(header []string) (map[string]int, error) {
	columns, stranger := map[string]int{}, ""
	for i, heading := range header {
		name := columnName(heading)
		if _, again := columns[name]; again {
			return nil, fmt.Errorf("there are two columns %q; keep one", name)
		} else if slices.Contains(adjustmentColumns, name) {
			columns[name] = i
		} else {
			stranger = cmp.Or(stranger, strings.TrimSpace(heading))
		}
	}
	if _, ok := columns["student"]; !ok {
		return nil, fmt.Errorf("it has no header with the column student; start it with the row %s", strings.Join(adjustmentColumns, ","))
	} else if stranger != "" && len(columns) < len(adjustmentColumns) {
		return nil, fmt.Errorf("unknown column %q; %s", stranger, text.Suggest(stranger, adjustmentColumns))
	}
	return columns, nil
}

var wholeAndFraction = text.Pattern(`^[-+−]?\d+,\d{1,2}%?$`)

// checkDecimalComma refuses a number that its own comma may have split over two cells.
func checkDecimalComma(cells []string, columns map[string]int) error {
	for _, name := range []string{"score", "add"} {
		i, ok := columns[name]
		if !ok || i+1 == len(cells) {
			continue
		}
		next := slices.IndexFunc(adjustmentColumns, func(name string) bool { return columns[name] == i+1 })
		if joined := strings.TrimSpace(cells[i] + "," + cells[i+1]); next >= 0 && wholeAndFraction().MatchString(joined) {
			return fmt.Errorf("%s may be one number or two cells; write it with a decimal point, or put the %s on a line of its own", joined, adjustmentColumns[next])
		}
	}
	return nil
}

func parseEdit(cells map[string]string, terms Terms) (e edit, err error) {
	if e.Comment = text.Safe(cells["comment"]); len(e.Comment) > maxComment {
		return e, fmt.Errorf("the comment is longer than the limit of %s", text.Count(maxComment, "byte"))
	}
	if typed := cells["exercise"]; typed != "" {
		i, err := terms.find(typed)
		if err == nil {
			e.Exercise = terms.Exercises[i].ID
		} else if !strings.EqualFold(typed, "total") {
			return e, err
		}
	}
	if typed := cells["score"]; typed != "" {
		score, percent, err := parseAmount(typed)
		if err != nil {
			return e, fmt.Errorf("score: %w", err)
		} else if percent || score < 0 {
			return e, fmt.Errorf("score: %q cannot replace a score; give the points, or put it under add", typed)
		}
		e.Score = &score
	}
	if typed := cells["add"]; typed != "" {
		number, hasUnit := strings.CutSuffix(typed, "points")
		switch amount, percent, err := parseAmount(number); {
		case err != nil:
			return e, fmt.Errorf("add: %w", err)
		case percent && (amount >= 100*course.Point || amount < -100*course.Point):
			return e, fmt.Errorf("add: %q may be points that a spreadsheet shows as a percentage; format the column as text", typed)
		case percent:
			e.Percent = amount
		case !hasUnit && amount != 0 && max(amount, -amount) < course.Point:
			return e, fmt.Errorf(`add: %q may be a percentage that a spreadsheet shows as a number; write "%s points" or "%s%%"`, typed, amount, 100*amount)
		default:
			e.Add = amount
		}
	}
	return e, nil
}

var (
	amountPattern = text.Pattern(`^[-+]?(\d{1,7}(\.\d*)?|\.\d+)([eE][-+]?0?\d)?$`)
	thousands     = text.Pattern(`^[-+]?[1-9]\d{0,2}\.\d{3}$`)
)

// parseAmount reads points or a percentage, as any spreadsheet shows them.
func parseAmount(typed string) (amount course.Points, percent bool, err error) {
	plain := strings.NewReplacer(",", ".", "−", "-", "–", "-").Replace(strings.Join(strings.Fields(typed), ""))
	plain = strings.TrimPrefix(plain, "'")                              // typed to keep a sign
	if strings.HasPrefix(plain, "(") && strings.HasSuffix(plain, ")") { // an accountant's minus
		plain = "-" + plain[1:len(plain)-1]
	}
	plain, percent = strings.CutSuffix(plain, "%")
	amount, err = course.ParsePoints(plain)
	if err != nil || !amountPattern().MatchString(plain) || !percent && thousands().MatchString(plain) {
		return 0, false, fmt.Errorf("%q is not a number with at most two decimals, such as 2, -1.5 or -10%%", text.Clip(typed, 100))
	}
	return amount, percent, nil
}
