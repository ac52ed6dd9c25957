package sudoku9

import "errors"

// Sudoku9 fills in the board and returns it.
func Sudoku9(board [][]int) ([][]int, error) {
	if !solve(board) {
		return nil, errors.New("the board has no solution")
	}
	return board, nil
}

// solve fills the board, or leaves it as it was and returns false.
func solve(board [][]int) bool {
	row, column, digits := choose(board)
	if row < 0 {
		return true
	}
	for _, digit := range digits {
		board[row][column] = digit
		if solve(board) {
			return true
		}
	}
	board[row][column] = 0
	return false
}

// choose returns the empty cell with the fewest candidates, where a guess is
// most likely to be right. The row is -1 if the board is full.
func choose(board [][]int) (row, column int, digits []int) {
	row = -1
	for r := range 9 {
		for c := range 9 {
			if board[r][c] != 0 {
				continue
			}
			if found := candidates(board, r, c); row < 0 || len(found) < len(digits) {
				row, column, digits = r, c, found
			}
			if len(digits) <= 1 {
				return row, column, digits // nothing to guess, so look no further
			}
		}
	}
	return row, column, digits
}

// candidates looks at the row and the column, but not the box.
func candidates(board [][]int, row, column int) []int {
	var taken [10]bool
	for i := range 9 {
		taken[board[row][i]] = true
		taken[board[i][column]] = true
	}
	var digits []int
	for digit := 1; digit <= 9; digit++ {
		if !taken[digit] {
			digits = append(digits, digit)
		}
	}
	return digits
}
