// Package gradebook fills in columns of a teacher's own sheet: a Canvas
// gradebook export, a Moodle grading worksheet or a Moodle gradebook export.
// Every other cell stays as it is.
package gradebook

import (
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader/handin"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/internal/table"
)

// A Sheet is a gradebook with one column chosen.
type Sheet struct {
	*table.Table
	path     string
	column   int
	possible *table.Row // Canvas's row of maximums
	scaleTo  string     // the maximum as written, if points are scaled
}

// Open reads a sheet, of which a column is yet to be chosen.
func Open(path string) (*Sheet, error) {
	t, err := table.Read(path, isHeader)
	if err != nil {
		return nil, err
	} else if t.Header == nil {
		return nil, fmt.Errorf("%s: it has no header row; export the gradebook as CSV", path)
	}
	s := &Sheet{Table: t, path: path}
	if i := slices.IndexFunc(s.Rows, isPointsPossible); i >= 0 {
		s.possible = &s.Rows[i]
	}
	return s, nil
}

// Choose returns the sheet with a column chosen, which may be named without what the
// platform puts around an assignment's title. With no name it is that of the title.
// The two sheets share their cells.
func (s Sheet) Choose(column, title string) (*Sheet, error) {
	if column == "" && s.participants() < 0 { // a worksheet is of one assignment, and does not name it
		column = title
	}
	if err := s.choose(column); err != nil {
		return nil, fmt.Errorf("%s: %w", s.path, err)
	}
	return &s, nil
}

// isHeader reports whether a line has two of the platforms' headings; a title may have one.
func isHeader(cells []string) bool {
	return len(lists.Filter(cells, func(cell string) bool { return roles[handin.Plain(cell)] != 0 })) >= 2
}

// Column returns the chosen column's full heading.
func (s *Sheet) Column() string { return strings.TrimSpace(s.Header[s.column]) }
