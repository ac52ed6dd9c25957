package sudokucount

// CountSolutions returns how many solutions the board has.
func CountSolutions(board [][]int) int {
	return count(board, 0)
}

// count stops as soon as it has found a solution.
func count(board [][]int, cell int) int {
	for cell < 81 && board[cell/9][cell%9] != 0 {
		cell++
	}
	if cell == 81 {
		return 1
	}
	row, column := cell/9, cell%9
	total := 0
	for digit := 1; digit <= 9 && total == 0; digit++ {
		if fits(board, row, column, digit) {
			board[row][column] = digit
			total += count(board, cell+1)
			board[row][column] = 0
		}
	}
	return total
}

// fits reports whether digit is missing from the cell's row, column and box.
func fits(board [][]int, row, column, digit int) bool {
	top, left := row-row%3, column-column%3
	for i := range 9 {
		if board[row][i] == digit || board[i][column] == digit || board[top+i/3][left+i%3] == digit {
			return false
		}
	}
	return true
}
