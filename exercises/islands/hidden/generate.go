package hidden

import "math/rand/v2"

// Generate returns a grid with sides of size or size+1. A small grid is about
// half land, which gives many islands with bends and corners that touch. A large
// one is mostly land, so that there is much to keep track of.
func Generate(size int, rng *rand.Rand) [][]int {
	land := 0.55
	if size >= 20 {
		land = 0.75
	}
	grid, columns := make([][]int, size+rng.IntN(2)), size+rng.IntN(2)
	for row := range grid {
		grid[row] = make([]int, columns)
		for column := range columns {
			if rng.Float64() < land {
				grid[row][column] = 1
			}
		}
	}
	return grid
}
