// Package draw lays boards and mazes out as text.
package draw

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// MaxSide is the most rows or columns that are drawn.
const MaxSide = 40

// A Role is what a cell stands for, by which it may be coloured.
type Role string

// The roles.
const (
	Empty  Role = "empty"
	Given  Role = "given"
	Filled Role = "filled"
	Wall   Role = "wall"
	Seen   Role = "seen" // looked at by a search
	Worn   Role = "worn" // looked at again and again
	Path   Role = "path"
)

// A Cell is one square of a picture.
type Cell struct {
	Text string `json:"text"`
	Role Role   `json:"role"`
}

// A Picture is a rectangle of cells.
type Picture struct {
	Cells   []Cell `json:"cells"` // row by row
	Columns int    `json:"columns"`
	Box     int    `json:"box"`    // the side of a sudoku's boxes, or 0
	Marked  int    `json:"marked"` // the index of a cell, or -1
}

// Numbers returns a list of lists of integers as package value holds it. It
// returns nil for any other value.
func Numbers(v any) (rows [][]int64) {
	list, _ := v.([]any)
	for _, item := range list {
		cells, ok := item.([]any)
		if !ok {
			return nil
		}
		row := make([]int64, len(cells))
		for i, cell := range cells {
			if row[i], ok = cell.(int64); !ok {
				return nil
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// Table draws each number as it is. It returns nil unless the rows make a
// rectangle that is small enough.
func Table(rows [][]int64) *Picture {
	return picture(rows, func(n int64) Cell { return Cell{strconv.FormatInt(n, 10), Given} })
}

// Board is Table for a board on which 0 is empty.
func Board(rows [][]int64) *Picture {
	p := picture(rows, func(n int64) Cell { return Digit(n, Given) })
	if side := int(math.Sqrt(float64(len(rows)))); p != nil && side > 1 && side*side == len(rows) && p.Columns == len(rows) {
		p.Box = side
	}
	return p
}

// Digit returns the cell of a board that holds n.
func Digit(n int64, role Role) Cell {
	if n == 0 {
		return Cell{"·", Empty}
	}
	return Cell{strconv.FormatInt(n, 10), role}
}

// Maze is Table for a maze in which 0 is open and 1 a wall.
func Maze(rows [][]int64) *Picture {
	return picture(rows, func(n int64) Cell {
		if n == 1 {
			return Cell{"#", Wall}
		}
		return Digit(n, Given)
	})
}

func picture(rows [][]int64, cell func(int64) Cell) *Picture {
	if len(rows) == 0 || len(rows[0]) == 0 || max(len(rows), len(rows[0])) > MaxSide {
		return nil
	}
	p := &Picture{Columns: len(rows[0]), Marked: -1}
	for _, row := range rows {
		if len(row) != p.Columns {
			return nil
		}
		for _, n := range row {
			p.Cells = append(p.Cells, cell(n))
		}
	}
	return p
}

// Index returns where a [row, column] is among the cells, or -1 if it is none of them.
func (p *Picture) Index(at []int64) int {
	if len(at) != 2 || at[0] < 0 || at[0] >= int64(len(p.Cells)/p.Columns) || at[1] < 0 || at[1] >= int64(p.Columns) {
		return -1
	}
	return int(at[0])*p.Columns + int(at[1])
}

// Step returns the cell that shows the i-th step of a path: an arrow to the
// next, a dot at the end, or a question mark before a jump.
func Step(path [][]int64, i int) Cell {
	if i == len(path)-1 {
		return Cell{"●", Path}
	}
	if from, to := path[i], path[i+1]; len(from) == 2 && len(to) == 2 {
		arrows := map[[2]int64]string{{0, 1}: "→", {1, 0}: "↓", {0, -1}: "←", {-1, 0}: "↑"}
		if arrow, ok := arrows[[2]int64{to[0] - from[0], to[1] - from[1]}]; ok {
			return Cell{arrow, Path}
		}
	}
	return Cell{"?", Path}
}

// Walk draws as much of a path as lies on the picture.
func (p *Picture) Walk(path [][]int64) {
	for i, at := range path {
		if index := p.Index(at); index >= 0 {
			p.Cells[index] = Step(path, i)
		}
	}
}

// String is Paint without colour.
func (p *Picture) String() string { return p.Paint(func(_ Role, text string) string { return text }) }

// Paint returns the picture with its rows and columns numbered, and the marked
// cell in brackets. The brush colours each cell's text.
func (p *Picture) Paint(brush func(Role, string) string) string {
	rows := len(p.Cells) / p.Columns
	width, margin := len(strconv.Itoa(p.Columns-1)), len(strconv.Itoa(rows-1))
	for _, cell := range p.Cells {
		width = max(width, utf8.RuneCountInString(cell.Text))
	}
	line := func(label, wall string, cell func(column int) string) string {
		out := brush(Empty, fmt.Sprintf("%*s", margin, label)) + " "
		for column := range p.Columns {
			if p.Box > 0 && column > 0 && column%p.Box == 0 {
				out += brush(Empty, wall)
			}
			out += cell(column)
		}
		return strings.TrimRight(out, " ")
	}
	lines := []string{line("", " ", func(column int) string { return " " + brush(Empty, fmt.Sprintf("%*d", width, column)) + " " })}
	for row := range rows {
		if p.Box > 0 && row > 0 && row%p.Box == 0 {
			lines = append(lines, line("", "┼", func(int) string { return brush(Empty, strings.Repeat("─", width+2)) }))
		}
		lines = append(lines, line(strconv.Itoa(row), "│", func(column int) string {
			index := row*p.Columns + column
			text := brush(p.Cells[index].Role, fmt.Sprintf("%*s", width, p.Cells[index].Text))
			if index == p.Marked {
				return "[" + text + "]"
			}
			return " " + text + " "
		}))
	}
	return strings.Join(lines, "\n")
}

// Beside sets blocks of plain text side by side.
func Beside(blocks ...string) string {
	var lines []string
	indent := 0
	for _, block := range blocks {
		widest := 0
		for i, line := range strings.Split(block, "\n") {
			if i == len(lines) {
				lines = append(lines, "")
			}
			lines[i] = fmt.Sprintf("%-*s%s", indent, lines[i], line)
			widest = max(widest, utf8.RuneCountInString(line))
		}
		indent += widest + 4
	}
	return strings.Join(lines, "\n")
}
