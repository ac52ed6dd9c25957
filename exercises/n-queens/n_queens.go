package nqueens

// NQueens returns how many ways there are to put len(board) queens on the
// board so that no two attack each other. '.' is free and '#' is a hole.
func NQueens(board []string) int {
	panic("not implemented")
}
