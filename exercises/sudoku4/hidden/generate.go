package hidden

import "math/rand/v2"

// Generate empties size cells of a random full board. Now and then it writes
// a misleading digit into one of them, which may leave no solution.
func Generate(size int, rng *rand.Rand) [][]int {
	board := make([][]int, 4)
	for row := range board {
		board[row] = make([]int, 4)
	}
	fill(board, 0, rng)

	cells := rng.Perm(16)[:min(size, 14)]
	row, column := cells[0]/4, cells[0]%4
	right := board[row][column]
	for _, cell := range cells {
		board[cell/4][cell%4] = 0
	}
	if rng.IntN(4) == 0 {
		for digit := 1; digit <= 4; digit++ {
			if digit != right && fits(board, row, column, digit) {
				board[row][column] = digit
			}
		}
	}
	return board
}

func fill(board [][]int, cell int, rng *rand.Rand) bool {
	if cell == 16 {
		return true
	}
	row, column := cell/4, cell%4
	for _, i := range rng.Perm(4) {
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
	for i := range 4 {
		if board[row][i] == digit || board[i][column] == digit || board[row/2*2+i/2][column/2*2+i%2] == digit {
			return false
		}
	}
	return true
}
