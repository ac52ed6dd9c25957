package main

import "fmt"

type square struct{ row, column int }

var jumps = []square{{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {1, -2}, {1, 2}, {2, -1}, {2, 1}}

func main() {
	var rows, columns int
	if _, err := fmt.Scan(&rows, &columns); err != nil {
		panic(err)
	}
	board := make([]string, rows)
	for row := range board {
		if _, err := fmt.Scan(&board[row]); err != nil {
			panic(err)
		}
	}
	fmt.Println(fewestMoves(board))
}

// find returns the square that shows letter.
func find(board []string, letter rune) (found square) {
	for row, line := range board {
		for column, shown := range line {
			if shown == letter {
				found = square{row, column}
			}
		}
	}
	return found
}

// landings returns the squares that the knight reaches in one move.
func landings(board []string, from square) []square {
	var found []square
	for _, jump := range jumps {
		r, c := from.row+jump.row, from.column+jump.column
		if r >= 0 && r < len(board) && c >= 0 && c < len(board[r]) && board[r][c] != '#' {
			found = append(found, square{r, c})
		}
	}
	return found
}

// fewestMoves tries every route that does not come back to one of its own squares.
func fewestMoves(board []string) int {
	start, target := find(board, 'K'), find(board, 'T')
	best, onRoute := -1, map[square]bool{}
	var walk func(here square, moves int)
	walk = func(here square, moves int) {
		if here == target {
			if best < 0 || moves < best {
				best = moves
			}
			return
		}
		onRoute[here] = true
		for _, next := range landings(board, here) {
			if !onRoute[next] {
				walk(next, moves+1)
			}
		}
		onRoute[here] = false
	}
	walk(start, 0)
	return best
}
