package hidden

import "math/rand/v2"

// Generate returns a maze of size rows and about as many columns.
func Generate(size int, rng *rand.Rand) [][]int {
	switch {
	case size >= 7:
		return rooms(size, rng)
	case size >= 5 && rng.IntN(3) == 0:
		return zigzag(size, rng)
	}
	maze := open(size, max(1, size-rng.IntN(2)))
	for _, row := range maze {
		for column := range row {
			if rng.IntN(5) == 0 {
				row[column] = 1
			}
		}
	}
	return maze
}

// zigzag has two walls across it, whose gaps force a step to the left.
func zigzag(size int, rng *rand.Rand) [][]int {
	maze := open(size, size)
	for column := range size {
		maze[1][column], maze[size-2][column] = 1, 1
	}
	maze[1][size-1-rng.IntN(2)] = 0
	maze[size-2][rng.IntN(2)] = 0
	return maze
}

// rooms has a corridor that runs right, down the middle, and right again. One
// room opens below it and one to its right, so that a search walks into a room
// whichever of the two directions it prefers.
func rooms(size int, rng *rand.Rand) [][]int {
	maze := open(size, size)
	middle := (size - 1) / 2
	for i := range size {
		if i < middle {
			maze[1][i] = 1
		}
		if i > middle {
			maze[size-2][i] = 1
		}
		if i > 0 {
			maze[i][middle-1] = 1
		}
		if i < size-1 {
			maze[i][middle+1] = 1
		}
	}
	maze[1][rng.IntN(middle-1)] = 0
	maze[rng.IntN(size-2)][middle+1] = 0
	if rng.IntN(4) == 0 {
		maze[size-1][middle+1+rng.IntN(size-middle-1)] = 1 // no path
	}
	return maze
}

func open(rows, columns int) [][]int {
	maze := make([][]int, rows)
	for row := range maze {
		maze[row] = make([]int, columns)
	}
	return maze
}
