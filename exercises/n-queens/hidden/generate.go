package hidden

import (
	"bytes"
	"math/rand/v2"
)

// Generate returns a board from 4 by 4 at size 1 to 11 by 11 at size 14. A small
// board has a hole in about every other row, so that some ways are lost and some
// are left. A large one has six free squares in each row, which keeps the search
// short, or at odd sizes only those of a few ways and near misses.
func Generate(size int, rng *rand.Rand) []string {
	n := min(4+size/2, 11)
	squares := make([][]byte, n)
	for row := range squares {
		squares[row] = bytes.Repeat([]byte{'#'}, n)
	}
	if n > 6 && size%2 == 1 {
		plant(squares, map[int]int{}, 0, rng)
		for corner := range 4 {
			plant(squares, attackingPair(n, corner, rng), 0, rng)
		}
	} else {
		for _, row := range squares {
			free := 6
			if n <= free {
				free = n - rng.IntN(2)
			}
			for _, column := range rng.Perm(n)[:free] {
				row[column] = '.'
			}
		}
	}
	board := make([]string, n)
	for row := range board {
		board[row] = string(squares[row])
	}
	return board
}

// attackingPair returns the columns, by row, of two queens on a short diagonal
// that cuts off a corner. Those are the diagonals that a table most easily misses.
func attackingPair(n, corner int, rng *rand.Rand) map[int]int {
	queens, length := map[int]int{}, 2+rng.IntN(3)
	for _, row := range rng.Perm(length)[:2] {
		column := length - 1 - row
		if corner%2 == 1 {
			column = n - 1 - column
		}
		if corner/2 == 1 {
			row = n - 1 - row
		}
		queens[row] = column
	}
	return queens
}

// plant adds safe queens to the rows that have none, and frees the squares of all.
func plant(squares [][]byte, queens map[int]int, row int, rng *rand.Rand) bool {
	if row == len(squares) {
		for row, column := range queens {
			squares[row][column] = '.'
		}
		return true
	}
	if _, taken := queens[row]; taken {
		return plant(squares, queens, row+1, rng)
	}
	for _, column := range rng.Perm(len(squares)) {
		if !attacked(queens, row, column) {
			queens[row] = column
			if plant(squares, queens, row+1, rng) {
				return true
			}
			delete(queens, row)
		}
	}
	return false
}

func attacked(queens map[int]int, row, column int) bool {
	for r, c := range queens {
		if c == column || r+c == row+column || r-c == row-column {
			return true
		}
	}
	return false
}
