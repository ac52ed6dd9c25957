package hidden

import (
	"math/rand/v2"
	"slices"
)

// Up to this many cells can be emptied at random and leave a cheap search.
const mostAtRandom = 47

// Generate returns a board with about size empty cells.
func Generate(size int, rng *rand.Rand) [][]int {
	if size > mostAtRandom {
		return hardBoard(size, rng)
	}
	return randomBoard(size, rng)
}

// randomBoard empties cells of a full board. Now and then it writes a
// misleading digit into one of them, which may leave no solution.
func randomBoard(size int, rng *rand.Rand) [][]int {
	board := emptyBoard()
	fill(board, 0, rng)
	full := slices.Concat(board...)

	cells := rng.Perm(81)
	// With every 1 and 2 gone, the two can swap places, which forces a guess.
	slices.SortStableFunc(cells, func(a, b int) int { return min(full[a], 3) - min(full[b], 3) })
	cells = cells[:size]
	for _, cell := range cells {
		board[cell/9][cell%9] = 0
	}
	if rng.IntN(4) == 0 {
		for _, cell := range cells {
			if digit := 1 + rng.IntN(9); digit != full[cell] && fits(board, cell/9, cell%9, digit) {
				board[cell/9][cell%9] = digit
				break
			}
		}
	}

	// New names for the digits, so that it is not always 1 and 2 that are missing.
	labels := rng.Perm(9)
	for _, row := range board {
		for column, digit := range row {
			if digit != 0 {
				row[column] = labels[digit-1] + 1
			}
		}
	}
	return board
}

// hardBoard disguises a hard puzzle with new digits and a new order of
// columns. The rows stay, since the nearly empty top is what makes it hard.
func hardBoard(size int, rng *rand.Rand) [][]int {
	// Each of these has 54 empty cells and, at every turn, a cell with a single
	// candidate. Searching all of one in reading order takes over 15 million tries.
	hard := []struct{ puzzle, solution string }{
		{
			"000000000000008000000500600060000300000901000090065780300100560008402001721050438",
			"975216843236748195814593627567824319483971256192365784349187562658432971721659438",
		},
		{
			"000004000050000002000700009000000000006403071020008906840009200063240007005010093",
			"632594718759681342184732659318967524596423871427158936841379265963245187275816493",
		},
		{
			"006000000000000008040000900000000000090018004000023179061002700009000405350607281",
			"936284517572169348148375926417956832293718654685423179861542793729831465354697281",
		},
	}
	source := hard[rng.IntN(len(hard))]
	var columns []int
	for _, stack := range rng.Perm(3) {
		for _, i := range rng.Perm(3) {
			columns = append(columns, stack*3+i)
		}
	}
	from := func(cell int) int { return cell - cell%9 + columns[cell%9] }

	// The first empty cell needs a 9, which a search from 1 upwards tries last.
	first := 0
	for source.puzzle[from(first)] != '0' {
		first++
	}
	labels := slices.Insert(rng.Perm(8), int(source.solution[from(first)]-'1'), 8)

	board := emptyBoard()
	for _, cell := range rng.Perm(81) {
		if source.puzzle[from(cell)] == '0' && size > 0 {
			size--
			continue
		}
		board[cell/9][cell%9] = labels[source.solution[from(cell)]-'1'] + 1
	}
	return board
}

func emptyBoard() [][]int {
	board := make([][]int, 9)
	for row := range board {
		board[row] = make([]int, 9)
	}
	return board
}

func fill(board [][]int, cell int, rng *rand.Rand) bool {
	if cell == 81 {
		return true
	}
	row, column := cell/9, cell%9
	for _, i := range rng.Perm(9) {
		if fits(board, row, column, i+1) {
			board[row][column] = i + 1
			if fill(board, cell+1, rng) {
				return true
			}
			board[row][column] = 0
		}
	}
	return false
}

func fits(board [][]int, row, column, digit int) bool {
	for i := range 9 {
		if board[row][i] == digit || board[i][column] == digit || board[row/3*3+i/3][column/3*3+i%3] == digit {
			return false
		}
	}
	return true
}
