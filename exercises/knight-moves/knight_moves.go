package main

import "fmt"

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

// fewestMoves returns the fewest moves from K to T, or -1 if there is no way.
func fewestMoves(board []string) int {
	panic("not implemented")
}
