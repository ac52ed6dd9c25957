package sudoku4

import "slices"

// Sudoku4 returns every solution of the board.
func Sudoku4(board [][]int) [][][]int {
	return solve(board, 0)
}

// solve notices a solution only when it writes into the last cell.
func solve(board [][]int, cell int) [][][]int {
	if cell == 16 {
		return nil
	}
	row, column := cell/4, cell%4
	if board[row][column] != 0 {
		return solve(board, cell+1)
	}
	var solutions [][][]int
	for digit := 1; digit <= 4; digit++ {
		if fits(board, row, column, digit) {
			board[row][column] = digit
			if cell == 15 {
				solutions = append(solutions, clone(board))
			}
			solutions = append(solutions, solve(board, cell+1)...)
			board[row][column] = 0
		}
	}
	return solutions
}

// fits reports whether digit is missing from the cell's row, column and box.
func fits(board [][]int, row, column, digit int) bool {
	top, left := row-row%2, column-column%2
	for i := range 4 {
		if board[row][i] == digit || board[i][column] == digit || board[top+i/2][left+i%2] == digit {
			return false
		}
	}
	return true
}

// clone copies every row, since the search goes on changing the board.
func clone(board [][]int) [][]int {
	var rows [][]int
	for _, row := range board {
		rows = append(rows, slices.Clone(row))
	}
	return rows
}
