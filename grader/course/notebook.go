package course

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

// NotebookExtension ends the name of a Jupyter notebook, which stands for the source
// file of the same stem.
const NotebookExtension = ".ipynb"

// MaxNotebook bounds the bytes of a notebook with its outputs. MaxSource bounds its code.
const MaxNotebook = 64 << 20

// IsNotebook reports whether a file's name is that of a notebook.
func IsNotebook(name string) bool { return strings.EqualFold(path.Ext(name), NotebookExtension) }

// Forms returns the path of a source file and then, if the language has
// notebooks, the other path under which it may be found.
func Forms(l *lang.Language, name string) []string {
	switch stem := strings.TrimSuffix(name, path.Ext(name)); {
	case l.Reading.CellCode == nil:
		return []string{name}
	case IsNotebook(name):
		return []string{name, stem + l.Extension}
	default:
		return []string{name, stem + NotebookExtension}
	}
}

// ReadSource reads a source file or a notebook. The file has its path also after an error.
func ReadSource(files fs.FS, name string, l *lang.Language) (file File, err error) {
	file = File{Path: name, Language: l.Name}
	if !IsNotebook(name) {
		file.Text, err = text.Read(files, name, MaxSource)
		return file, err
	}
	written, err := text.Read(files, name, MaxNotebook)
	if err != nil {
		return file, err
	}
	return ParseNotebook(name, written, l)
}

// ParseNotebook returns a file whose text is the notebook's code cells, in order.
func ParseNotebook(name, written string, l *lang.Language) (File, error) {
	file := File{Path: name, Language: l.Name}
	var notebook struct {
		Format int `json:"nbformat"`
		Cells  []struct {
			Type   string     `json:"cell_type"`
			Source cellSource `json:"source"`
		} `json:"cells"`
	}
	err := json.Unmarshal([]byte(written), &notebook)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + strings.Count(written[:syntax.Offset], "\n")
		return file, fmt.Errorf("%s:%d: not a notebook (%w); save it again from Jupyter", name, line, err)
	} else if err != nil || notebook.Format != 4 {
		return file, fmt.Errorf("%s: not a notebook of format 4; save it again from Jupyter", name)
	}
	var code strings.Builder
	var cells []lang.Cell
	line := 1
	for i, cell := range notebook.Cells {
		if cell.Type != "code" || strings.TrimSpace(string(cell.Source)) == "" {
			continue
		}
		if code.Len()+len(cell.Source) > MaxSource {
			return file, fmt.Errorf("%s: its code is larger than the limit of %s", name, text.Bytes(MaxSource))
		}
		source := l.Reading.CellCode(strings.TrimRight(text.Decode([]byte(cell.Source)), "\n") + "\n")
		cells = append(cells, lang.Cell{Number: i + 1, Line: line})
		line += strings.Count(source, "\n")
		code.WriteString(source)
	}
	file.Text, file.Cells, file.Notebook = code.String(), cells, written
	return file, nil
}

// A cellSource is written as a string, or as a list of strings to be joined.
type cellSource string

func (s *cellSource) UnmarshalJSON(data []byte) error {
	var parts []string
	if json.Unmarshal(data, &parts) != nil {
		return json.Unmarshal(data, (*string)(s))
	}
	*s = cellSource(strings.Join(parts, ""))
	return nil
}

// Locate turns a line of the file's text into a cell and a line of that cell. The
// cell is 0 unless the file is a notebook.
func (f File) Locate(line int) (cell, within int) {
	within = line
	for _, c := range f.Cells {
		if c.Line <= line {
			cell, within = c.Number, line-c.Line+1
		}
	}
	return cell, within
}

// Sections yields the number and the code of each cell, or else 0 and the whole text, unless that is empty.
func (f File) Sections() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		lines, cells := slices.Collect(strings.Lines(f.Text)), f.Cells
		if cells == nil {
			cells = []lang.Cell{{Line: 1}}
		}
		for i, cell := range cells {
			end := len(lines)
			if i+1 < len(cells) {
				end = min(end, cells[i+1].Line-1)
			}
			if cell.Line < 1 || cell.Line > end || !yield(cell.Number, strings.Join(lines[cell.Line-1:end], "")) {
				return
			}
		}
	}
}
