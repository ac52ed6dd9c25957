package sudokucount

// CountSolutions returns how many solutions a 9 by 9 sudoku has. A 0 in board
// marks an empty cell.
func CountSolutions(board [][]int) int {
	panic("not implemented")
}
