package sudoku9

import "errors"

// Sudoku9 fills the cell with the fewest candidates first, and looks at all 81
// cells to find the box for each digit that it tests.
func Sudoku9(board [][]int) ([][]int, error) {
	best := -1
	var digits []int
	for cell := range 81 {
		if board[cell/9][cell%9] != 0 {
			continue
		}
		var fitting []int
		for digit := 1; digit <= 9; digit++ {
			if fits(board, cell/9, cell%9, digit) {
				fitting = append(fitting, digit)
			}
		}
		if best < 0 || len(fitting) < len(digits) {
			best, digits = cell, fitting
		}
	}
	if best < 0 {
		return board, nil
	}
	for _, digit := range digits {
		board[best/9][best%9] = digit
		if _, err := Sudoku9(board); err == nil {
			return board, nil
		}
	}
	board[best/9][best%9] = 0
	return nil, errors.New("the board has no solution")
}

func fits(board [][]int, row, column, digit int) bool {
	used := map[int]bool{}
	for r := range 9 {
		for c := range 9 {
			if r == row || c == column || r/3 == row/3 && c/3 == column/3 {
				used[board[r][c]] = true
			}
		}
	}
	return !used[digit]
}
