package hidden

import (
	"bytes"
	"fmt"
	"math/rand/v2"
)

const (
	// From this size on the knight and the target start far apart.
	large = 12
	// At this size the wall has no gap.
	walledOff = 45
	// From this size on there are hardly any holes, and the target is among the last squares reached.
	largest = 116
)

var jumps = [][2]int{{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {1, -2}, {1, 2}, {2, -1}, {2, 1}}

// Generate returns a board from 3 by 3 at size 1 to 60 by 60 at size 116, with
// about one square in six a hole. A large board also has a wall to go around, or
// at every fourth size is mostly holes.
func Generate(size int, rng *rand.Rand) string {
	rows, columns := min(2+(size+1)/2, 60), min(3+size/2, 60)
	if size >= large && size%4 == 3 {
		return format(winding(rows, columns, rng), columns)
	}
	squares := bytes.Repeat([]byte{'.'}, rows*columns)
	if size >= largest {
		for range columns / 2 {
			squares[columns*3+rng.IntN(len(squares)-columns*6)] = '#'
		}
		squares[rng.IntN(2)], squares[len(squares)-1] = 'K', 'T'
		return format(squares, columns)
	}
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
		gap := 4
		if size == walledOff {
			gap = 0
		}
		for column := range columns - gap {
			squares[(rows/2+1)*columns+column], squares[(rows/2+2)*columns+column] = '#', '#'
		}
	}
	squares[knight], squares[target] = 'K', 'T'
	return format(squares, columns)
}

// winding frees squares as a depth-first search does, but none that two free ones
// reach. That leaves one route to each, and the target is at the end of the longest.
func winding(rows, columns int, rng *rand.Rand) []byte {
	squares := bytes.Repeat([]byte{'#'}, rows*columns)
	reachedBy := make([]int, len(squares))
	knight, target, longest := rng.IntN(len(squares)), 0, 0
	var free func(square, moves int)
	free = func(square, moves int) {
		squares[square] = '.'
		if moves > longest {
			target, longest = square, moves
		}
		var landings []int
		for _, i := range rng.Perm(len(jumps)) {
			row, column := square/columns+jumps[i][0], square%columns+jumps[i][1]
			if row >= 0 && row < rows && column >= 0 && column < columns {
				landings = append(landings, row*columns+column)
				reachedBy[row*columns+column]++
			}
		}
		for _, next := range landings {
			if squares[next] == '#' && reachedBy[next] == 1 {
				free(next, moves+1)
			}
		}
	}
	free(knight, 0)
	squares[knight], squares[target] = 'K', 'T'
	return squares
}

func format(squares []byte, columns int) string {
	rows := len(squares) / columns
	board := fmt.Sprintln(rows, columns)
	for row := range rows {
		board += string(squares[row*columns:][:columns]) + "\n"
	}
	return board
}
