package mazeshortest

import (
	"errors"
	"slices"
)

type cell struct{ row, column int }

var moves = []cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// ShortestPath searches breadth first, but keeps the visited cells in a list.
func ShortestPath(maze [][]int) ([][]int, error) {
	start, exit := cell{0, 0}, cell{len(maze) - 1, len(maze[0]) - 1}
	if !isOpen(maze, start) {
		return nil, errors.New("the start is a wall")
	}
	cameFrom := map[cell]cell{start: start}
	visited := []cell{start}
	for queue := []cell{start}; len(queue) > 0; queue = queue[1:] {
		here := queue[0]
		if here == exit {
			return pathTo(exit, cameFrom), nil
		}
		for _, move := range moves {
			next := cell{here.row + move.row, here.column + move.column}
			if isOpen(maze, next) && !slices.Contains(visited, next) {
				visited = append(visited, next)
				cameFrom[next] = here
				queue = append(queue, next)
			}
		}
	}
	return nil, errors.New("the maze has no path")
}

func isOpen(maze [][]int, c cell) bool {
	inside := 0 <= c.row && c.row < len(maze) && 0 <= c.column && c.column < len(maze[0])
	return inside && maze[c.row][c.column] == 0
}

// pathTo follows cameFrom back to the start, and turns the result around.
func pathTo(c cell, cameFrom map[cell]cell) [][]int {
	path := [][]int{{c.row, c.column}}
	for c != (cell{0, 0}) {
		c = cameFrom[c]
		path = append(path, []int{c.row, c.column})
	}
	slices.Reverse(path)
	return path
}
