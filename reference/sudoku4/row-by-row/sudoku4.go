package sudoku4

import "slices"

// Sudoku4 extends every partial solution by a whole row in each round.
func Sudoku4(board [][]int) [][][]int {
	partial := [][][]int{nil}
	for _, given := range board {
		var longer [][][]int
		for _, row := range rowsLike(given) {
			for _, above := range partial {
				if goesBelow(above, row) {
					longer = append(longer, append(slices.Clone(above), row))
				}
			}
		}
		partial = longer
	}
	return partial
}

// rowsLike returns the rows of different digits that agree with the given ones.
func rowsLike(given []int) [][]int {
	if len(given) == 0 {
		return [][]int{nil}
	}
	var rows [][]int
	for _, rest := range rowsLike(given[1:]) {
		for digit := 1; digit <= 4; digit++ {
			if (given[0] == 0 || given[0] == digit) && !slices.Contains(rest, digit) {
				rows = append(rows, append([]int{digit}, rest...))
			}
		}
	}
	return rows
}

func goesBelow(above [][]int, row []int) bool {
	for r, other := range above {
		for c, digit := range row {
			if other[c] == digit || (r/2 == len(above)/2 && other[c^1] == digit) {
				return false
			}
		}
	}
	return true
}
