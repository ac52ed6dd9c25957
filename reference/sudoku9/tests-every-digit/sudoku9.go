package sudoku9

import "errors"

// Sudoku9 tests every digit in every empty cell at each turn, and takes the
// last of the cells with the fewest candidates.
func Sudoku9(board [][]int) ([][]int, error) {
	if !solve(board) {
		return nil, errors.New("the board has no solution")
	}
	return board, nil
}

func solve(board [][]int) bool {
	best, fewest := -1, []int(nil)
	for cell := range 81 {
		if board[cell/9][cell%9] != 0 {
			continue
		}
		var digits []int
		for digit := 9; digit >= 1; digit-- {
			if fits(board, cell/9, cell%9, digit) {
				digits = append(digits, digit)
			}
		}
		if best < 0 || len(digits) <= len(fewest) {
			best, fewest = cell, digits
		}
	}
	for _, digit := range fewest {
		board[best/9][best%9] = digit
		if solve(board) {
			return true
		}
		board[best/9][best%9] = 0
	}
	return best < 0
}

func fits(board [][]int, row, column, digit int) bool {
	for i := range 9 {
		if board[row][i] == digit || board[i][column] == digit || board[row/3*3+i/3][column/3*3+i%3] == digit {
			return false
		}
	}
	return true
}
