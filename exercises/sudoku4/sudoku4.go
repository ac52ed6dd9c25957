package sudoku4

// Sudoku4 returns every solution of a 4 by 4 sudoku, in any order. A 0 in
// board marks an empty cell.
func Sudoku4(board [][]int) [][][]int {
	panic("not implemented")
}
