package mazeshortest

import (
	"errors"
	"slices"
)

// ShortestPath walks every path and keeps the shortest.
func ShortestPath(maze [][]int) ([][]int, error) {
	var best [][]int
	var walk func(path [][]int, row, column int)
	walk = func(path [][]int, row, column int) {
		if row < 0 || row >= len(maze) || column < 0 || column >= len(maze[0]) || maze[row][column] == 1 {
			return
		}
		path = append(path, []int{row, column})
		if row == len(maze)-1 && column == len(maze[0])-1 {
			if best == nil || len(path) < len(best) {
				best = slices.Clone(path)
			}
			return
		}
		maze[row][column] = 1
		walk(path, row+1, column)
		walk(path, row, column+1)
		walk(path, row-1, column)
		walk(path, row, column-1)
		maze[row][column] = 0
	}
	walk(nil, 0, 0)
	if best == nil {
		return nil, errors.New("the maze has no path")
	}
	return best, nil
}
