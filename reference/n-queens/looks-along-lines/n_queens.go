package nqueens

// NQueens keeps the queens on a grid, and look along each line from a square.
func NQueens(board []string) int {
	n, queens := len(board), map[[2]int]bool{}
	attacked := func(row, column int) bool {
		for _, side := range []int{0, -1, 1} {
			for r, c := row-1, column+side; r >= 0 && c >= 0 && c < n; r, c = r-1, c+side {
				if queens[[2]int{r, c}] {
					return true
				}
			}
		}
		return false
	}
	count := 0
	var fill func(row int)
	fill = func(row int) {
		if row == n {
			count++
			return
		}
		for column := range n {
			if !attacked(row, column) && board[row][column] == '.' {
				queens[[2]int{row, column}] = true
				fill(row + 1)
				queens[[2]int{row, column}] = false
			}
		}
	}
	fill(0)
	return count
}
