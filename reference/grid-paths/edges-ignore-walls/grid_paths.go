package gridpaths

// GridPaths gives every open cell of the top row and the left column one path.
func GridPaths(grid []string) int {
	paths := make([]int, len(grid[0]))
	for row, line := range grid {
		for col, cell := range line {
			switch {
			case cell == '#':
				paths[col] = 0
			case row == 0 || col == 0:
				paths[col] = 1
			default:
				paths[col] += paths[col-1]
			}
		}
	}
	return paths[len(paths)-1]
}
