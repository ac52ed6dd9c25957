package gridpaths

// GridPaths counts the paths to the last cell, working out each cell's count
// only once.
func GridPaths(grid []string) int {
	rows, cols := len(grid), len(grid[0])
	memo := map[[2]int]int{}
	var pathsFrom func(row, col int) int
	pathsFrom = func(row, col int) int {
		if row == rows || col == cols || grid[row][col] == '#' {
			return 0
		}
		if row == rows-1 && col == cols-1 {
			return 1
		}
		cell := [2]int{row, col}
		if _, known := memo[cell]; !known {
			memo[cell] = pathsFrom(row+1, col) + pathsFrom(row, col+1)
		}
		return memo[cell]
	}
	return pathsFrom(0, 0)
}
