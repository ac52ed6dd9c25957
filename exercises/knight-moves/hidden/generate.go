package hidden

import (
	"bytes"
	"fmt"
	"math/rand/v2"
)

// From this size on the knight and the target start far apart.
const large = 12

// Generate returns a board from 3 by 3 at size 1 to 24 by 25 at size 44, with
// about one square in six a hole. A large board also has a wall to go around.
func Generate(size int, rng *rand.Rand) string {
	rows, columns := min(2+(size+1)/2, 25), min(3+size/2, 25)
	squares := bytes.Repeat([]byte{'.'}, rows*columns)
	for range len(squares)/6 + 1 {
		squares[rng.IntN(len(squares))] = '#'
	}
	places := rng.Perm(len(squares))
	knight, target := places[0], places[1]
	// A hole where the knight could land first, so that holes matter on a small board too.
	squares[(knight+columns+2)%len(squares)] = '#'
	if size >= large {
		// Two squares in from the corner, the knight has all eight jumps.
		knight, target = 2*columns+2, (rows-1)*columns+rng.IntN(columns/2)
		// Two rows of holes cannot be jumped, so the route has to use the gap on the right.
		for column := range columns - 4 {
			squares[(rows/2+1)*columns+column], squares[(rows/2+2)*columns+column] = '#', '#'
		}
	}
	squares[knight], squares[target] = 'K', 'T'
	board := fmt.Sprintln(rows, columns)
	for row := range rows {
		board += string(squares[row*columns:][:columns]) + "\n"
	}
	return board
}
