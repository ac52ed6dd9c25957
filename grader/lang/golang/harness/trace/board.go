package trace

import (
	"reflect"
	"slices"

	"example.com/etude/grader/lang/golang/harness"
)

var (
	input                any // the first board that was offered
	inputCells, reported []int
	rows                 []int // of the reads under way; -1 for what is no maze
)

// Store reports the first variable that has the shape of the board. If none has,
// the input may still have changed, through a name for one of its rows or cells.
func Store(line int, variables ...any) {
	defer harness.Resume(harness.Suspend())
	for _, variable := range variables {
		if cells := board(variable); cells != nil {
			if input == nil {
				input = variable
			}
			report(line, cells)
			inputCells = board(input)
			return
		}
	}
	if cells := board(input); !slices.Equal(cells, inputCells) {
		inputCells = cells
		report(line, cells)
	}
}

func report(line int, cells []int) {
	if !slices.Equal(cells, reported) {
		reported = cells
		emit('g', event{line: line, cells: cells})
	}
}

// board returns the variable's cells, or nil if it has another shape.
func board(variable any) []int {
	if cells, ok := flatten(reflect.ValueOf(variable), nil, 0); ok && len(cells) == harness.Trace.Cells {
		return cells
	}
	return nil
}

func flatten(v reflect.Value, cells []int, depth int) ([]int, bool) {
	switch {
	case len(cells) >= harness.Trace.Cells || depth > 2:
		return nil, false
	case v.CanInt():
		return append(cells, int(v.Int())), true
	case v.CanUint():
		return append(cells, int(v.Uint())), true
	case v.Kind() == reflect.Pointer && depth == 0:
		return flatten(v.Elem(), cells, 0)
	case v.Kind() != reflect.Slice && v.Kind() != reflect.Array:
		return nil, false
	}
	ok := true
	for i := 0; ok && i < v.Len(); i++ {
		cells, ok = flatten(v.Index(i), cells, depth+1)
	}
	return cells, ok
}

// Row notes the first index of a read of the variable, and returns it.
func Row[T any](variable any, index T) T {
	row, isInt := any(index).(int)
	if maze, ok := variable.([][]int); !isInt || !ok || len(maze) == 0 || len(maze)*len(maze[0]) != harness.Trace.Cells {
		row = -1
	}
	rows = append(rows, row)
	return index
}

// Column reports the read that Row began, and returns its second index.
func Column[T any](line int, index T) T {
	defer harness.Resume(harness.Suspend())
	row := rows[len(rows)-1]
	rows = rows[:len(rows)-1]
	if column, ok := any(index).(int); ok && row >= 0 {
		emit('l', event{line: line, cells: []int{row, column}})
	}
	return index
}
