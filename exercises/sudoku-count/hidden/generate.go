package hidden

import (
	"math/rand/v2"
	"slices"
)

// Generate empties size cells of a random full board, every 1 and 2 first:
// those two can swap places, so from size 18 on there are several solutions.
// Now and then it writes in a misleading digit, which may leave none.
func Generate(size int, rng *rand.Rand) [][]int {
	board := make([][]int, 9)
	for row := range board {
		board[row] = make([]int, 9)
	}
	fill(board, 0, rng)
	if size > 12 && size < 18 {
		return scatter(board)
	}
	full := slices.Concat(board...)

	cells := rng.Perm(81)
	slices.SortStableFunc(cells, func(a, b int) int { return min(full[a], 3) - min(full[b], 3) })
	cells = cells[:min(size, 81)]
	for _, cell := range cells {
		board[cell/9][cell%9] = 0
	}
	if rng.IntN(5) == 0 {
		for _, cell := range cells {
			if digit := 1 + rng.IntN(9); digit != full[cell] && fits(board, cell/9, cell%9, digit) {
				board[cell/9][cell%9] = digit
				break
			}
		}
	}

	// New names for the digits, so that it is not always 1 and 2 that are missing.
	labels := rng.Perm(9)
	for _, row := range board {
		for column, digit := range row {
			if digit != 0 {
				row[column] = labels[digit-1] + 1
			}
		}
	}
	return board
}

// scatter empties a few cells, each with a digit above the number of given cells
// just before it. So even a search that loses a digit to each of those succeeds.
func scatter(board [][]int) [][]int {
	full := slices.Concat(board...)
	for start := 0; start < 81; {
		cell := min(start+8, 80)
		for full[cell] <= cell-start {
			cell--
		}
		board[cell/9][cell%9], start = 0, cell+1
	}
	return board
}

func fill(board [][]int, cell int, rng *rand.Rand) bool {
	if cell == 81 {
		return true
	}
	row, column := cell/9, cell%9
	for _, i := range rng.Perm(9) {
		if fits(board, row, column, i+1) {
			board[row][column] = i + 1
			if fill(board, cell+1, rng) {
				return true
			}
			board[row][column] = 0
		}
	}
	return false
}

func fits(board [][]int, row, column, digit int) bool {
	for i := range 9 {
		if board[row][i] == digit || board[i][column] == digit || board[row/3*3+i/3][column/3*3+i%3] == digit {
			return false
		}
	}
	return true
}
