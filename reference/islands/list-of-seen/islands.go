package islands

import "slices"

// Islands searches a list of the squares seen so far at every look.
func Islands(grid [][]int) int {
	seen, count := [][2]int{}, 0
	isNew := func(square [2]int) bool {
		r, c := square[0], square[1]
		return r >= 0 && r < len(grid) && c >= 0 && c < len(grid[r]) && grid[r][c] == 1 && !slices.Contains(seen, square)
	}
	for row := range grid {
		for column := range grid[row] {
			queue := [][2]int{{row, column}}
			if isNew(queue[0]) {
				count++
			}
			for ; len(queue) > 0; queue = queue[1:] {
				if square := queue[0]; isNew(square) {
					seen = append(seen, square)
					for _, d := range [][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
						queue = append(queue, [2]int{square[0] + d[0], square[1] + d[1]})
					}
				}
			}
		}
	}
	return count
}
