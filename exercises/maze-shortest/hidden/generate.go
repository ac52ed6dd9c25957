package hidden

import (
	"math/rand/v2"
	"strings"
)

const (
	serpentine = 29 // at this size the only path runs through half of the cells
	misleading = 63 // at this size the path that heads straight for the exit is the longer
)

// Generate returns a maze of about size rows and columns.
func Generate(size int, rng *rand.Rand) [][]int {
	switch {
	case size == serpentine:
		return snake(size, rng)
	case size == misleading:
		return twoDetours(size, rng)
	case size >= 7 && size < serpentine && size%2 == 1:
		return winding(size-rng.IntN(size/2), size-rng.IntN(size/2), rng)
	case size >= 10:
		return pillars(size, rng)
	case size >= 6 && rng.IntN(2) == 0:
		return zigzag(size, rng)
	case size >= 4 && rng.IntN(2) == 0:
		return winding(size, 2+rng.IntN(size), rng)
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
	if size > 2 && rng.IntN(4) > 0 { // a wall in a corner leaves nothing to search
		maze[0][0], maze[size-1][len(maze[0])-1] = 0, 0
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

// snake has a wall across every other row or column, with gaps at alternate ends.
func snake(size int, rng *rand.Rand) [][]int {
	maze, upright := open(size, size), rng.IntN(2) == 0
	for line := 1; line < size; line += 2 {
		for i := range size - 1 {
			row, column := line, i+line/2%2
			if upright {
				row, column = column, row
			}
			maze[row][column] = 1
		}
	}
	return maze
}

// twoDetours has two corridors: the upper bends a little at its start, and the
// lower a little more at its end. A search that overrates being near the exit
// takes the lower.
func twoDetours(size int, rng *rand.Rand) [][]int {
	picture := [][3]string{ // each row's start, the cell that is repeated, and its end
		{"00010", "0", "0000000"},
		{"01000", "1", "1111110"},
		{"01111", "1", "1111110"},
		{"01111", "1", "1000110"},
		{"01111", "1", "1010110"},
		{"00000", "0", "0010000"},
	}
	length := size - rng.IntN(4)
	maze := open(len(picture), length)
	for row, parts := range picture {
		for column, cell := range parts[0] + strings.Repeat(parts[1], length-len(parts[0]+parts[2])) + parts[2] {
			maze[row][column] = int(cell - '0')
		}
	}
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

// winding digs passages from the start as a depth-first search does, and then
// opens a few more cells, which makes loops. The exit may stay cut off.
func winding(rows, columns int, rng *rand.Rand) [][]int {
	maze := open(rows, columns)
	for _, row := range maze {
		for column := range row {
			row[column] = 1
		}
	}
	steps := [][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	inside := func(row, column int) bool { return row >= 0 && row < rows && column >= 0 && column < columns }
	var dig func(row, column int)
	dig = func(row, column int) {
		touching := 0
		for _, step := range steps {
			if r, c := row+step[0], column+step[1]; inside(r, c) && maze[r][c] == 0 {
				touching++
			}
		}
		if !inside(row, column) || maze[row][column] == 0 || touching > 1 {
			return
		}
		maze[row][column] = 0
		for _, i := range rng.Perm(len(steps)) {
			dig(row+steps[i][0], column+steps[i][1])
		}
	}
	dig(0, 0)
	for range rng.IntN(rows + columns) {
		maze[rng.IntN(rows)][rng.IntN(columns)] = 0
	}
	maze[rows-1][columns-1] = 0
	return maze
}

func open(rows, columns int) [][]int {
	maze := make([][]int, rows)
	for row := range maze {
		maze[row] = make([]int, columns)
	}
	return maze
}
