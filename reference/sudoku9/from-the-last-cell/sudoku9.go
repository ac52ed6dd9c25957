package sudoku9

import "errors"

// Sudoku9 fills the cells from the last to the first.
func Sudoku9(board [][]int) ([][]int, error) {
	if !solve(board, 80) {
		return nil, errors.New("the board has no solution")
	}
	return board, nil
}

func solve(board [][]int, cell int) bool {
	if cell < 0 {
		return true
	}
	row, column := cell/9, cell%9
	if board[row][column] != 0 {
		return solve(board, cell-1)
	}
	for digit := 1; digit <= 9; digit++ {
		if fits(board, row, column, digit) {
			board[row][column] = digit
			if solve(board, cell-1) {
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
