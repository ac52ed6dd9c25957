package hidden

import (
	"errors"
	"fmt"
)

// Check accepts any path through open cells from corner to corner that visits no cell twice.
func Check(maze, got, _ [][]int) error {
	if len(got) == 0 {
		return errors.New("the path is empty")
	}
	exit := cell{len(maze) - 1, len(maze[0]) - 1}
	visited := map[cell]bool{}
	var last cell
	for step, pair := range got {
		if len(pair) != 2 {
			return fmt.Errorf("each cell of the path should be 2 numbers, a row and a column, but one has %d", len(pair))
		}
		here := cell{pair[0], pair[1]}
		switch {
		case step == 0 && here != cell{}:
			return fmt.Errorf("the path starts at %s, not in the top left corner", here)
		case here.row < 0 || here.row > exit.row || here.column < 0 || here.column > exit.column:
			return fmt.Errorf("step %d to %s leaves the maze", step, here)
		case maze[here.row][here.column] != 0:
			return fmt.Errorf("step %d to %s goes through a wall", step, here)
		case visited[here]:
			return fmt.Errorf("step %d to %s visits that cell a second time", step, here)
		case step > 0 && !here.touches(last):
			return fmt.Errorf("step %d to %s is a jump: the cell before it is %s", step, here, last)
		}
		visited[here] = true
		last = here
	}
	if last != exit {
		return fmt.Errorf("the path ends at %s, not in the bottom right corner", last)
	}
	return nil
}

type cell struct{ row, column int }

func (c cell) String() string {
	return fmt.Sprintf("[%d, %d]", c.row, c.column)
}

func (c cell) touches(other cell) bool {
	down, across := c.row-other.row, c.column-other.column
	return down*down+across*across == 1
}
