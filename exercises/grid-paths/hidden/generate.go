package hidden

import "math/rand/v2"

const (
	// From this size on walls are few and keep away from both ends, so that
	// there are very many paths.
	large = 12
	// Below this size a grid may be far wider than tall, or the other way round.
	narrow = 28
	// At this size, the largest that the statement allows, the last cell is
	// walled in. A memo then helps only if it keeps counts of 0 too.
	hardest = 30
)

// Generate returns a grid of at most size by size cells. A small one often has
// a wall on its last cell, which is easy to overlook.
func Generate(size int, rng *rand.Rand) []string {
	size = min(size, hardest)
	rows, cols := max(1, size-rng.IntN(2)), max(1, size-rng.IntN(2))
	if size > 3 && size < narrow && rng.IntN(2) == 0 {
		rows, cols = size, 2+rng.IntN(size-1)
		if rng.IntN(2) == 0 {
			rows, cols = cols, rows
		}
	}
	grid := make([]string, rows)
	for row := range grid {
		for col := range cols {
			toStart, toEnd := row+col, rows-1-row+cols-1-col
			wall := rng.IntN(7) == 0 || toEnd == 0 && rng.IntN(4) == 0
			if size >= large {
				wall = rng.IntN(16) == 0 && min(toStart, toEnd) > 4
			}
			if wall || size == hardest && toEnd == 1 {
				grid[row] += "#"
			} else {
				grid[row] += "."
			}
		}
	}
	return grid
}
