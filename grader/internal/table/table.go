// Package table reads a CSV file as a spreadsheet saves it, and writes it back in the same form.
package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/text"
)

// MaxBytes limits a file.
const MaxBytes = 64 << 20

// maxTitleRows is how far down the header may be.
const maxTitleRows = 20

const byteOrderMark = "\ufeff"

// A Table is a header and the rows below it that are not empty.
type Table struct {
	Header    []string
	Rows      []Row
	Separator rune

	marked bool // it came with a byte-order mark, without which Excel garbles names
}

// A Row has a cell for each heading.
type Row struct {
	Cells []string
	Line  int
}

// Read reads a file. The header is the first line that isHeader accepts, or else the
// first with the most cells; what stands above it is dropped. A blank file has none.
func Read(path string, isHeader func(cells []string) bool) (*Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := text.ReadAtMost(file, MaxBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	t, content := &Table{marked: bytes.HasPrefix(data, []byte(byteOrderMark))}, text.Decode(data)
	if !utf8.ValidString(content) || strings.ContainsRune(content, 0) {
		return nil, fmt.Errorf(`%s: it is not CSV in UTF-8; save it as "CSV UTF-8", or use a download as it came`, path)
	}
	if err := t.parse(strings.ReplaceAll(content, "\r", "\n"), isHeader); err != nil { // as Excel for Mac ends lines
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

func reader(content string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(content))
	r.Comma, r.FieldsPerRecord = separator, -1
	return r
}

// Filled counts the cells that are not blank.
func Filled(cells []string) (n int) {
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			n++
		}
	}
	return n
}

// findHeader sets the header and the separator, and returns the header's index, or -1.
func (t *Table) findHeader(lines []string, isHeader func([]string) bool) int {
	most, top := 1, -1
	for i, line := range lines {
		for _, separator := range ",;\t|" {
			cells, err := reader(line, separator).Read()
			if err == nil && (isHeader(cells) || Filled(cells) > most) {
				most, top, t.Separator, t.Header = Filled(cells), i, separator, cells
			}
			if isHeader(t.Header) {
				return top
			}
		}
	}
	return top
}

func (t *Table) parse(content string, isHeader func([]string) bool) error {
	if strings.TrimSpace(content) == "" {
		return nil
	}
	lines := strings.SplitAfterN(content, "\n", maxTitleRows+1)
	top := t.findHeader(lists.First(lines, maxTitleRows), isHeader)
	if top < 0 {
		return errors.New("it has no header row; save it as CSV")
	}
	r := reader(strings.Repeat("\n", top+1)+strings.Join(lines[top+1:], ""), t.Separator)
	for {
		cells, err := r.Read()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		line, _ := r.FieldPos(0)
		if len(cells) > len(t.Header) && Filled(cells[len(t.Header):]) > 0 {
			return fmt.Errorf("line %d has %d cells, and the header has %d; put quotes around any cell that holds %q", line, len(cells), len(t.Header), t.Separator)
		}
		if Filled(cells) > 0 {
			t.Rows = append(t.Rows, Row{append(cells, make([]string, len(t.Header))...)[:len(t.Header)], line})
		}
	}
}

// Write writes the table with the separator that it came with.
func (t *Table) Write(w io.Writer) error {
	rows := [][]string{t.Header}
	for _, r := range t.Rows {
		rows = append(rows, r.Cells)
	}
	if t.marked {
		if _, err := io.WriteString(w, byteOrderMark); err != nil {
			return err
		}
	}
	writer := csv.NewWriter(w)
	writer.Comma = t.Separator
	return writer.WriteAll(rows)
}
