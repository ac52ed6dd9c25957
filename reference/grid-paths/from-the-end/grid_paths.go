package gridpaths

// GridPaths recurses from the last cell, with a loop over the moves and a
// helper for walls.
func GridPaths(grid []string) int {
	isOpen := func(row, col int) bool { return row >= 0 && col >= 0 && grid[row][col] == '.' }
	memo := map[[2]int]int{{0, 0}: 1}
	var pathsTo func(row, col int) int
	pathsTo = func(row, col int) int {
		if !isOpen(row, col) {
			return 0
		}
		paths, known := memo[[2]int{row, col}]
		if !known {
			for _, move := range [][2]int{{1, 0}, {0, 1}} {
				paths += pathsTo(row-move[0], col-move[1])
			}
			memo[[2]int{row, col}] = paths
		}
		return paths
	}
	return pathsTo(len(grid)-1, len(grid[0])-1)
}
