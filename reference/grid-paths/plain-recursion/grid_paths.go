package gridpaths

// GridPaths follows every path to its end.
func GridPaths(grid []string) int {
	rows, cols := len(grid), len(grid[0])
	var pathsFrom func(row, col int) int
	pathsFrom = func(row, col int) int {
		if row == rows || col == cols || grid[row][col] == '#' {
			return 0
		}
		if row == rows-1 && col == cols-1 {
			return 1
		}
		return pathsFrom(row+1, col) + pathsFrom(row, col+1)
	}
	return pathsFrom(0, 0)
}
