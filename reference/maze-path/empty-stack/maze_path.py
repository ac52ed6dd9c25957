def maze_path(maze: list[list[int]]) -> list[list[int]]:
    """Assume that the stack never runs out."""
    if maze[0][0] == 1:
        raise ValueError("the start is a wall")
    stack = [[0, 0]]
    while True:
        row, col = stack[-1]
        if row == len(maze) - 1 and col == len(maze[0]) - 1:
            return stack
        maze[row][col] = 1
        for r, c in (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col):
            if 0 <= r < len(maze) and 0 <= c < len(maze[0]) and maze[r][c] == 0:
                stack.append([r, c])
                break
        else:
            stack.pop()
