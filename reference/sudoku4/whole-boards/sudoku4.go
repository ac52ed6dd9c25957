package sudoku4

import "slices"

// Sudoku4 puts together every order of the digits that fits each row's givens,
// and checks only full boards.
func Sudoku4(board [][]int) (solutions [][][]int) {
	for _, a := range orders(board[0], nil) {
		for _, b := range orders(board[1], nil) {
			for _, c := range orders(board[2], nil) {
				for _, d := range orders(board[3], nil) {
					if full := [][]int{a, b, c, d}; valid(full) {
						solutions = append(solutions, full)
					}
				}
			}
		}
	}
	return solutions
}

func orders(given, start []int) (all [][]int) {
	if len(start) == 4 {
		return [][]int{start}
	}
	for digit := 1; digit <= 4; digit++ {
		if want := given[len(start)]; (want == 0 || want == digit) && !slices.Contains(start, digit) {
			all = append(all, orders(given, append(slices.Clone(start), digit))...)
		}
	}
	return all
}

func valid(full [][]int) bool {
	for i := range 4 {
		column, box := map[int]bool{}, map[int]bool{}
		for j := range 4 {
			column[full[j][i]], box[full[i/2*2+j/2][i%2*2+j%2]] = true, true
		}
		if len(column) < 4 || len(box) < 4 {
			return false
		}
	}
	return true
}
