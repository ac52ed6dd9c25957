package mazepath

import "errors"

// MazePath avoids only the cells of the current path.
func MazePath(maze [][]int) ([][]int, error) {
	rows, columns := len(maze), len(maze[0])
	visited := map[[2]int]bool{}
	var path [][]int

	// walk extends the path through this cell to the exit, if it can.
	var walk func(row, column int) bool
	walk = func(row, column int) bool {
		inside := 0 <= row && row < rows && 0 <= column && column < columns
		if !inside || maze[row][column] == 1 || visited[[2]int{row, column}] {
			return false
		}
		visited[[2]int{row, column}] = true
		path = append(path, []int{row, column})
		if row == rows-1 && column == columns-1 {
			return true
		}
		if walk(row+1, column) || walk(row, column+1) || walk(row-1, column) || walk(row, column-1) {
			return true
		}
		delete(visited, [2]int{row, column})
		path = path[:len(path)-1]
		return false
	}

	if !walk(0, 0) {
		return nil, errors.New("the maze has no path")
	}
	return path, nil
}
