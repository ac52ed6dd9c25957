package islands

// Islands spreads to all eight squares around.
func Islands(grid [][]int) int {
	count := 0
	for row := range grid {
		for column := range grid[row] {
			if grid[row][column] == 1 {
				count++
				sink(grid, row, column)
			}
		}
	}
	return count
}

// sink turns a square of land, and the land that is joined to it, into water.
func sink(grid [][]int, row, column int) {
	if row < 0 || row >= len(grid) || column < 0 || column >= len(grid[row]) {
		return
	}
	if grid[row][column] == 0 {
		return
	}
	grid[row][column] = 0
	sink(grid, row-1, column)
	sink(grid, row, column-1)
	sink(grid, row+1, column)
	sink(grid, row, column+1)
	sink(grid, row-1, column-1)
	sink(grid, row-1, column+1)
	sink(grid, row+1, column-1)
	sink(grid, row+1, column+1)
}
