package sudoku9

// Sudoku9 returns a solution of a 9 by 9 sudoku, or an error if it has none.
// A 0 in board marks an empty cell.
func Sudoku9(board [][]int) ([][]int, error) {
	panic("not implemented")
}
