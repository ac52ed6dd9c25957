package hidden

import (
	"bytes"
	"math/rand/v2"
)

// Generate returns a board from 4 by 4 at size 1 to 11 by 11 at size 14. A small
// board has a hole in about every other row, so that some ways are lost and some
// are left. A large one has six free squares in each row, which keeps the search short.
func Generate(size int, rng *rand.Rand) []string {
	n := min(4+size/2, 11)
	board := make([]string, n)
	for row := range board {
		holes := n - 6
		if holes < 1 {
			holes = rng.IntN(2)
		}
		squares := bytes.Repeat([]byte{'.'}, n)
		for _, column := range rng.Perm(n)[:holes] {
			squares[column] = '#'
		}
		board[row] = string(squares)
	}
	return board
}
