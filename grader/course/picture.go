package course

import (
	"slices"

	"example.com/etude/grader/internal/draw"
)

// Picture draws the grid that is the exercise's first argument, or returns nil
// if that is none. Without a view, only its name tells a grid from a list of lists.
func (e *Exercise) Picture(args []any) *draw.Picture {
	if len(args) == 0 {
		return nil
	}
	switch rows := draw.Numbers(args[0]); {
	case e.View == GridView:
		return draw.Board(rows)
	case e.View == PathView:
		return draw.Maze(rows)
	case slices.Contains([]string{"grid", "board", "maze", "matrix", "image"}, e.Signature.Params[0].Name):
		return draw.Table(rows)
	}
	return nil
}
