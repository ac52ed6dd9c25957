package draw_test

import (
	"testing"

	"example.com/etude/grader/internal/draw"
)

func TestBoardHasBoxesAndAMark(t *testing.T) {
	board := draw.Board([][]int64{{0, 1, 0, 0}, {0, 0, 0, 2}, {3, 0, 0, 0}, {0, 0, 4, 0}})
	board.Marked = board.Index([]int64{1, 3})
	const want = `   0  1   2  3
0  ·  1 │ ·  ·
1  ·  · │ · [2]
  ──────┼──────
2  3  · │ ·  ·
3  ·  · │ 4  ·`
	if got := board.String(); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestWalkSurvivesAnyPath(t *testing.T) {
	maze := draw.Maze([][]int64{{0, 1}, {0, 0}})
	maze.Walk([][]int64{{0, 0}, {1, 0}, {}, {-1, 7}, {1, 2, 3}, {1, 1}})
	if got := maze.String(); got != "   0  1\n0  ↓  #\n1  ?  ●" {
		t.Errorf("got\n%s", got)
	}
}

func TestOnlySmallRectanglesAreDrawn(t *testing.T) {
	for _, rows := range [][][]int64{nil, {{}}, {{1}, {1, 2}}, {make([]int64, draw.MaxSide+1)}} {
		if picture := draw.Table(rows); picture != nil {
			t.Errorf("%v gives\n%s", rows, picture)
		}
	}
}
