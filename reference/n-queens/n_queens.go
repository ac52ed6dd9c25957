package nqueens

// NQueens fills the board row by row, and never put a queen on an attacked square.
func NQueens(board []string) int {
	// The lines that hold a queen. Along a rising diagonal row+column stays the
	// same, and along a falling one row-column does.
	columns, rising, falling := map[int]bool{}, map[int]bool{}, map[int]bool{}
	var ways func(row int) int
	ways = func(row int) int {
		if row == len(board) {
			return 1
		}
		count := 0
		for column, square := range board[row] {
			if square == '#' || columns[column] || rising[row+column] || falling[row-column] {
				continue
			}
			columns[column], rising[row+column], falling[row-column] = true, true, true
			count += ways(row + 1)
			columns[column], rising[row+column], falling[row-column] = false, false, false
		}
		return count
	}
	return ways(0)
}
