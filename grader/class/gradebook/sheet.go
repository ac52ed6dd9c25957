// Package gradebook fills in one column of a teacher's own sheet: a Canvas
// gradebook export, a Moodle grading worksheet or a Moodle gradebook export.
// Every other cell stays as it is.
package gradebook

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/etude/grader/handin"
	"example.com/etude/grader/text"
)

// MaxBytes limits a sheet.
const MaxBytes = 64 << 20

// maxTitleRows is how far down the header may be.
const maxTitleRows = 20

const byteOrderMark = "\ufeff"

// A Sheet is a gradebook with one column chosen.
type Sheet struct {
	path      string
	marked    bool // it came with a byte-order mark, without which Excel garbles names
	separator rune
	header    []string
	rows      []row
	column    int
	possible  *row   // Canvas's row of maximums
	scaleTo   string // the maximum as written, if points are scaled
}

type row struct {
	cells []string
	line  int
}

// Open reads a sheet and finds the column, which may be named without what the
// platform puts around an assignment's title.
func Open(path, column string) (*Sheet, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := text.ReadAtMost(file, MaxBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	s, content := &Sheet{path: path, marked: bytes.HasPrefix(data, []byte(byteOrderMark))}, text.Decode(data)
	if !utf8.ValidString(content) || strings.ContainsRune(content, 0) {
		// The platforms would garble its names, too.
		err = errors.New(`it is not CSV in UTF-8; use the file as it was downloaded, or save it as "CSV UTF-8"`)
	} else if err = s.parse(strings.ReplaceAll(content, "\r", "\n")); err == nil { // as Excel for Mac ends lines
		if i := slices.IndexFunc(s.rows, isPointsPossible); i >= 0 {
			s.possible = &s.rows[i]
		}
		err = s.choose(column)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

func reader(content string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(content))
	r.Comma, r.FieldsPerRecord = separator, -1
	return r
}

func filled(cells []string) (n int) {
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			n++
		}
	}
	return n
}

// parse takes for the header the first of the lines with the most cells, under
// any separator. What stands above it is dropped, as no platform would accept it.
func (s *Sheet) parse(content string) error {
	lines := strings.SplitAfterN(content, "\n", maxTitleRows+1)
	most, top := 1, -1
	for i, line := range lines[:min(len(lines), maxTitleRows)] {
		for _, separator := range ",;\t|" {
			if cells, err := reader(line, separator).Read(); err == nil && filled(cells) > most && !isHeader(s.header) {
				most, top, s.separator, s.header = filled(cells), i, separator, cells
			}
		}
	}
	if top < 0 {
		return errors.New("it has no header row; export the gradebook as CSV")
	}
	r := reader(strings.Repeat("\n", top+1)+strings.Join(lines[top+1:], ""), s.separator)
	for {
		cells, err := r.Read()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		line, _ := r.FieldPos(0)
		if len(cells) > len(s.header) && filled(cells[len(s.header):]) > 0 {
			return fmt.Errorf("line %d has %d cells, and the header has %d; put quotes around any cell that holds %q", line, len(cells), len(s.header), s.separator)
		}
		if filled(cells) > 0 {
			s.rows = append(s.rows, row{append(cells, make([]string, len(s.header))...)[:len(s.header)], line})
		}
	}
}

// isHeader reports whether a line has two of the platforms' headings; a title may have one.
func isHeader(cells []string) bool {
	return len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return roles[handin.Plain(cell)] == 0 })) >= 2
}

// Column returns the chosen column's full heading.
func (s *Sheet) Column() string { return strings.TrimSpace(s.header[s.column]) }

// Write writes the sheet with the separator that it came with.
func (s *Sheet) Write(w io.Writer) error {
	table := [][]string{s.header}
	for _, r := range s.rows {
		table = append(table, r.cells)
	}
	if s.marked {
		if _, err := io.WriteString(w, byteOrderMark); err != nil {
			return err
		}
	}
	writer := csv.NewWriter(w)
	writer.Comma = s.separator
	return writer.WriteAll(table)
}
