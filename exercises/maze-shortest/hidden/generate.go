package hidden

import "math/rand/v2"

// Generate returns a maze of size rows and about as many columns.
func Generate(size int, rng *rand.Rand) [][]int {
	switch {
	case size >= 10:
		return pillars(size, rng)
	case size >= 5 && rng.IntN(3) == 0:
		return zigzag(size, rng)
	}
	maze := open(size, max(1, size-rng.IntN(2)))
	cellsPerWall := 5
	if size == 4 { // many paths, and still few enough to count a search of them all
		cellsPerWall = 12
	}
	for _, row := range maze {
		for column := range row {
			if rng.IntN(cellsPerWall) == 0 {
				row[column] = 1
			}
		}
	}
	return maze
}

// zigzag has two walls across it, whose gaps force a step to the left. Half of
// the time it also has a short cut, which a search that prefers down misses.
func zigzag(size int, rng *rand.Rand) [][]int {
	maze := open(size, size)
	for column := range size {
		maze[1][column], maze[size-2][column] = 1, 1
	}
	maze[1][size-2] = 0
	maze[size-2][rng.IntN(2)] = 0
	maze[size-2][size-1] = rng.IntN(2)
	return maze
}

// pillars is open but for a few single walls, which never touch and so cannot
// cut the search short.
func pillars(size int, rng *rand.Rand) [][]int {
	maze := open(size, size)
	for row := 1; row < size-1; row += 2 {
		for column := 1; column < size-1; column += 2 {
			if rng.IntN(5) == 0 {
				maze[row][column] = 1
			}
		}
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
