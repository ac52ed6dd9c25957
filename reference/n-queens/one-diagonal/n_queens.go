package nqueens

// NQueens misses attacks from the upper right.
func NQueens(board []string) int {
	return ways(board, nil)
}

// ways counts the ways to go on, given the column of the queen in each row so far.
func ways(board []string, queens []int) int {
	row := len(queens)
	if row == len(board) {
		return 1
	}
	count := 0
	for column := range board {
		if safe(queens, column) && board[row][column] == '.' {
			count += ways(board, append(queens, column))
		}
	}
	return count
}

// safe reports whether no queen attacks this column of the next row.
func safe(queens []int, column int) bool {
	for row, other := range queens {
		distance := len(queens) - row
		if other == column || other == column-distance {
			return false
		}
	}
	return true
}
