package grader

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/draw"
	"example.com/etude/grader/text"
)

// This file draws the grids of a Detail.

// Picture draws the grid that is the exercise's first argument, or returns nil
// if that is none. Without a view, only its name tells a grid from a list of lists.
func (s Submission) Picture(args []any) *draw.Picture {
	if len(args) == 0 {
		return nil
	}
	switch e, rows := s.Exercise, draw.Numbers(args[0]); {
	case e.View == course.GridView:
		return draw.Board(rows)
	case e.View == course.PathView:
		return draw.Maze(rows)
	case slices.Contains([]string{"grid", "board", "maze", "matrix", "image"}, e.Signature.Params[0].Name):
		return draw.Table(rows)
	}
	return nil
}

var cellPattern = text.Pattern(`\[(-?\d+)(?:, ?|\]\[)(-?\d+)\]`)

// Blamed returns the [row, column] that the reason for a wrong answer names
// first, or nil.
func (t Trial) Blamed() []int64 {
	match := cellPattern().FindStringSubmatch(t.Reason)
	e := t.solution.Exercise
	// In a path, result[3][1] is a place in the list and not in the maze.
	if match == nil || t.Verdict != Wrong || e.Compare != course.Checker && (e.Compare != course.Exact || e.View == course.PathView) {
		return nil
	}
	row, _ := strconv.ParseInt(match[1], 10, 64) // one that is too large is off the grid either way
	column, _ := strconv.ParseInt(match[2], 10, 64)
	return []int64{row, column}
}

// drawAnswer draws an answer to a grid, with a cell marked, or returns "" if it
// is not the sort to draw. Of a list of boards, those that other lacks come first.
func (t Trial) drawAnswer(args []any, answer, other any, blamed []int64) string {
	input := t.solution.Picture(args)
	if input == nil {
		return ""
	}
	rows, picture := draw.Numbers(answer), input
	switch t.solution.Exercise.View {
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
			picture.Marked, caption = parting(picture, others), "\n  ↑ only here"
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

// parting returns the first cell, in reading order, at which a board has come to
// differ from all the others, or -1 if there are none.
func parting(board *draw.Picture, others []any) int {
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
