package mazeshortest

import "errors"

// ShortestPath spreads distances out from the exit, then walks downhill from the start.
func ShortestPath(maze [][]int) ([][]int, error) {
	distance := map[[2]int]int{}
	wave := [][2]int{{len(maze) - 1, len(maze[0]) - 1}}
	for d := 1; len(wave) > 0; d++ {
		var next [][2]int
		for _, cell := range wave {
			r, c := cell[0], cell[1]
			if r >= 0 && r < len(maze) && c >= 0 && c < len(maze[0]) && maze[r][c] == 0 && distance[cell] == 0 {
				distance[cell] = d
				next = append(next, around(cell)...)
			}
		}
		wave = next
	}

	var here [2]int
	if distance[here] == 0 {
		return nil, errors.New("the maze has no path")
	}
	path := [][]int{{0, 0}}
	for d := distance[here] - 1; d > 0; d-- {
		for _, cell := range around(here) {
			if distance[cell] == d {
				here = cell
			}
		}
		path = append(path, []int{here[0], here[1]})
	}
	return path, nil
}

func around(cell [2]int) [][2]int {
	r, c := cell[0], cell[1]
	return [][2]int{{r - 1, c}, {r, c - 1}, {r + 1, c}, {r, c + 1}}
}
