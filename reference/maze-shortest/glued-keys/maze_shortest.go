package mazeshortest

import (
	"errors"
	"slices"
	"strconv"
)

type cell struct{ row, column int }

var moves = []cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// ShortestPath notes where it came from under a key that two cells can share.
func ShortestPath(maze [][]int) ([][]int, error) {
	start, exit := cell{0, 0}, cell{len(maze) - 1, len(maze[0]) - 1}
	if !isOpen(maze, start) {
		return nil, errors.New("the start is a wall")
	}
	cameFrom := map[string]cell{}
	distance := map[cell]int{start: 0}
	for queue := []cell{start}; len(queue) > 0; queue = queue[1:] {
		here := queue[0]
		if here == exit {
			return pathTo(exit, distance[exit], cameFrom), nil
		}
		for _, move := range moves {
			next := cell{here.row + move.row, here.column + move.column}
			if _, reached := distance[next]; !reached && isOpen(maze, next) {
				distance[next] = distance[here] + 1
				cameFrom[key(next)] = here
				queue = append(queue, next)
			}
		}
	}
	return nil, errors.New("the maze has no path")
}

func key(c cell) string {
	return strconv.Itoa(c.row) + strconv.Itoa(c.column)
}

func isOpen(maze [][]int, c cell) bool {
	inside := 0 <= c.row && c.row < len(maze) && 0 <= c.column && c.column < len(maze[0])
	return inside && maze[c.row][c.column] == 0
}

// pathTo follows cameFrom back to the start, and turns the result around.
func pathTo(c cell, steps int, cameFrom map[string]cell) [][]int {
	path := [][]int{{c.row, c.column}}
	for range steps {
		c = cameFrom[key(c)]
		path = append(path, []int{c.row, c.column})
	}
	slices.Reverse(path)
	return path
}
