package mazeshortest

// ShortestPath returns a shortest path of [row, column] cells from the top left
// of the maze to the bottom right, or an error if there is none. 0 is open and
// 1 is a wall.
func ShortestPath(maze [][]int) ([][]int, error) {
	panic("not implemented")
}
