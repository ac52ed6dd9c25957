package gridpaths

// GridPaths fills a table with the number of paths that reach each cell.
func GridPaths(grid []string) int {
	paths := make([]int, len(grid[0])) // one row of the table at a time
	paths[0] = 1
	for _, line := range grid {
		for col, cell := range line {
			if cell == '#' {
				paths[col] = 0
			} else if col > 0 {
				paths[col] += paths[col-1]
			}
		}
	}
	return paths[len(paths)-1]
}
