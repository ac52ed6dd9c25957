package sudokucount

import "math/bits"

// CountSolutions keeps the used digits as bits, and branches on the cell with
// the fewest candidates.
func CountSolutions(board [][]int) int {
	var rows, columns, boxes [9]uint
	toggle := func(cell int, bit uint) {
		rows[cell/9] ^= bit
		columns[cell%9] ^= bit
		boxes[cell/27*3+cell%9/3] ^= bit
	}
	free := func(cell int) uint {
		return 0b1111111110 &^ (rows[cell/9] | columns[cell%9] | boxes[cell/27*3+cell%9/3])
	}

	var count func(empty []int) int
	count = func(empty []int) int {
		if len(empty) == 0 {
			return 1
		}
		for i, cell := range empty {
			if bits.OnesCount(free(cell)) < bits.OnesCount(free(empty[0])) {
				empty[0], empty[i] = cell, empty[0]
			}
		}
		total := 0
		for left := free(empty[0]); left != 0; left &= left - 1 {
			toggle(empty[0], left&-left)
			total += count(empty[1:])
			toggle(empty[0], left&-left)
		}
		return total
	}

	var empty []int
	for cell := range 81 {
		if digit := board[cell/9][cell%9]; digit == 0 {
			empty = append(empty, cell)
		} else {
			toggle(cell, 1<<digit)
		}
	}
	return count(empty)
}
