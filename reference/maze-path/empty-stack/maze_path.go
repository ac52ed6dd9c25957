package mazepath

import "errors"

// MazePath assumes that the stack never runs out.
func MazePath(maze [][]int) ([][]int, error) {
	if maze[0][0] == 1 {
		return nil, errors.New("the start is a wall")
	}
	stack := [][]int{{0, 0}}
	for {
		top := stack[len(stack)-1]
		if top[0] == len(maze)-1 && top[1] == len(maze[0])-1 {
			return stack, nil
		}
		maze[top[0]][top[1]] = 1
		if next := openNeighbour(maze, top); next != nil {
			stack = append(stack, next)
		} else {
			stack = stack[:len(stack)-1]
		}
	}
}

func openNeighbour(maze [][]int, cell []int) []int {
	for _, move := range [][2]int{{-1, 0}, {0, -1}, {0, 1}, {1, 0}} {
		r, c := cell[0]+move[0], cell[1]+move[1]
		if r >= 0 && r < len(maze) && c >= 0 && c < len(maze[0]) && maze[r][c] == 0 {
			return []int{r, c}
		}
	}
	return nil
}
