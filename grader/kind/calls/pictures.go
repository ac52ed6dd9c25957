package calls

import (
	"fmt"
	"slices"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/draw"
	"example.com/etude/grader/text"
)

// differingCell returns the row and column at which two grids first differ, or nil if
// they are no grids or first differ in shape.
func differingCell(got, want any) []int64 {
	have, need := draw.Numbers(got), draw.Numbers(want)
	for r := range min(len(have), len(need)) {
		for c := range min(len(have[r]), len(need[r])) {
			if have[r][c] != need[r][c] {
				return []int64{int64(r), int64(c)}
			}
		}
		if len(have[r]) != len(need[r]) {
			break
		}
	}
	return nil
}

// drawAnswer draws an answer to a grid, with a cell marked, or returns "" if it
// is not the sort to draw. Of a list of boards, those that other lacks come first.
func drawAnswer(e *course.Exercise, args []any, answer, other any, blamed []int64) string {
	input := e.Picture(args)
	if input == nil {
		return ""
	}
	rows, picture := draw.Numbers(answer), input
	switch e.View {
	case course.PathView:
		picture.Walk(rows)
	case course.GridView:
		if picture = draw.Board(rows); picture == nil {
			return drawBoards(answer, other)
		}
	default: // a list of cells, say, has another shape
		if picture = draw.Table(rows); picture == nil || len(picture.Cells) != len(input.Cells) || picture.Columns != input.Columns {
			return ""
		}
	}
	if len(rows) == 0 {
		return ""
	}
	picture.Marked = picture.Index(blamed)
	return picture.String()
}

func drawBoards(answer, other any) string {
	const width = 72
	boards, _ := answer.([]any)
	others, _ := other.([]any)
	wanted := map[string]bool{}
	for _, board := range others {
		wanted[fmt.Sprint(board)] = true
	}
	var odd, shared []any
	for _, board := range boards {
		if wanted[fmt.Sprint(board)] {
			shared = append(shared, board)
		} else {
			odd = append(odd, board)
		}
	}
	var blocks []string
	for i, board := range slices.Concat(odd, shared) {
		picture := draw.Board(draw.Numbers(board))
		if picture == nil {
			return ""
		}
		if i > 0 && (i+1)*(3*picture.Columns+8) > width {
			break
		}
		caption := ""
		if i < len(odd) {
			picture.Marked, caption = firstDifference(picture, others), "\n  ↑ only here"
		}
		blocks = append(blocks, picture.String()+caption)
	}
	count := text.Count(len(boards), "board")
	switch {
	case len(blocks) == 0:
		return ""
	case len(blocks) < len(boards):
		count = fmt.Sprintf("%d of %s", len(blocks), count)
	}
	return count + "\n" + draw.Beside(blocks...)
}

// firstDifference returns the first cell, in reading order, at which a board has come to
// differ from all the others, or -1 if there are none.
func firstDifference(board *draw.Picture, others []any) int {
	furthest := -1
	for _, other := range others {
		if picture := draw.Board(draw.Numbers(other)); picture != nil && len(picture.Cells) == len(board.Cells) {
			shared := 0
			for shared < len(board.Cells)-1 && board.Cells[shared] == picture.Cells[shared] {
				shared++
			}
			furthest = max(furthest, shared)
		}
	}
	return furthest
}
