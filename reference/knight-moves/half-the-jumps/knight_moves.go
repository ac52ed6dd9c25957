package main

import "fmt"

type square struct{ row, column int }

var jumps = []square{{-1, -2}, {-1, 2}, {1, -2}, {1, 2}}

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

// fewestMoves knows only the jumps of one row and two columns.
func fewestMoves(board []string) int {
	start, target := find(board, 'K'), find(board, 'T')
	moves := map[square]int{start: 0}
	queue := []square{start}
	for len(queue) > 0 {
		here := queue[0]
		queue = queue[1:]
		for _, next := range landings(board, here) {
			if _, seen := moves[next]; !seen {
				moves[next] = moves[here] + 1
				queue = append(queue, next)
			}
		}
	}
	if count, reached := moves[target]; reached {
		return count
	}
	return -1
}
