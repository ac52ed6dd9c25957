package hidden

import "math/rand/v2"

const (
	// No island is longer or wider, which keeps a recursion shallow.
	longest = 26
	// Three sizes stand for maps with a pattern.
	chequered = 25
	winding   = 26
	solid     = 27
	largest   = 80 // the longest side that the statement allows
)

// Generate returns a grid with sides of about size. A small grid is about half
// land, which gives many islands with bends and corners that touch. A large one
// is mostly land, so that there is much to keep track of.
func Generate(size int, rng *rand.Rand) [][]int {
	rows, columns, land := min(size+rng.IntN(2), largest), min(size+rng.IntN(2), largest), 0.55
	switch {
	case size == chequered: // over a thousand islands
		return draw(48, 48, func(row, column int) bool { return (row+column)%2 == 0 && rng.IntN(20) > 0 })
	case size == winding:
		return spiral(rng)
	case size == solid: // the largest island that the statement allows, and no water
		return draw(10, 70, func(int, int) bool { return true })
	case size >= 20:
		land = 0.75
	case size > 3 && rng.IntN(2) == 0:
		columns, land = 1+rng.IntN(size), 0.4+0.4*rng.Float64()
		if rng.IntN(2) == 0 {
			rows, columns = columns, rows
		}
	}
	return draw(rows, columns, func(row, column int) bool {
		return row%(longest+1) < longest && column%(longest+1) < longest && rng.Float64() < land
	})
}

// spiral returns one thin island that winds inwards, so that no few sweeps over
// the map can follow it.
func spiral(rng *rand.Rand) [][]int {
	mirrored := rng.IntN(2) == 0
	return draw(longest, longest, func(row, column int) bool {
		if mirrored {
			row, column = column, row
		}
		ring := min(row, column, longest-1-row, longest-1-column)
		// The square below the corner of each ring parts it, or joins it to the next.
		return (ring%2 == 0) != (column == ring && row == ring+1)
	})
}

func draw(rows, columns int, isLand func(row, column int) bool) [][]int {
	grid := make([][]int, rows)
	for row := range grid {
		grid[row] = make([]int, columns)
		for column := range columns {
			if isLand(row, column) {
				grid[row][column] = 1
			}
		}
	}
	return grid
}
