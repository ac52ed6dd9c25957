package hidden

import "fmt"

// Check accepts any full board that keeps the givens and repeats no digit in
// a row, a column or a box.
func Check(board, got, _ [][]int) error {
	if len(got) != 9 {
		return fmt.Errorf("the board should have 9 rows, not %d", len(got))
	}
	for row, digits := range got {
		if len(digits) != 9 {
			return fmt.Errorf("row %d should have 9 cells, not %d", row, len(digits))
		}
		for column, digit := range digits {
			switch given := board[row][column]; {
			case given != 0 && digit != given:
				return fmt.Errorf("[%d, %d] was given as %d, but now holds %d", row, column, given, digit)
			case digit == 0:
				return fmt.Errorf("[%d, %d] is still empty", row, column)
			case digit < 1 || digit > 9:
				return fmt.Errorf("[%d, %d] holds %d, which is not a digit from 1 to 9", row, column, digit)
			}
		}
	}
	// Givens never clash with each other, so the cell to blame is a filled one.
	for cell := range 81 {
		row, column := cell/9, cell%9
		if board[row][column] != 0 {
			continue
		}
		if place := clash(got, row, column); place != "" {
			return fmt.Errorf("[%d, %d] holds %d, and so does another cell in its %s", row, column, got[row][column], place)
		}
	}
	return nil
}

// clash names where the cell's digit appears again, or returns "".
func clash(board [][]int, row, column int) string {
	for i := range 9 {
		digit := board[row][column]
		r, c := row/3*3+i/3, column/3*3+i%3
		switch {
		case i != column && board[row][i] == digit:
			return "row"
		case i != row && board[i][column] == digit:
			return "column"
		case r != row && c != column && board[r][c] == digit:
			return "box"
		}
	}
	return ""
}
