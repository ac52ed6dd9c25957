package islands

// Islands takes a negative index to count from the far edge.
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
	if row >= len(grid) || column >= len(grid[0]) {
		return
	}
	row, column = (row+len(grid))%len(grid), (column+len(grid[0]))%len(grid[0])
	if grid[row][column] == 0 {
		return
	}
	grid[row][column] = 0
	sink(grid, row-1, column)
	sink(grid, row, column-1)
	sink(grid, row+1, column)
	sink(grid, row, column+1)
}
