def shortest_path(maze: list[list[int]]) -> list[list[int]]:
    """Walk every path and keep the shortest."""
    rows, columns = len(maze), len(maze[0])
    path: list[list[int]] = []
    best: list[list[int]] = []

    def walk(row: int, column: int) -> None:
        if not (0 <= row < rows and 0 <= column < columns) or maze[row][column] == 1:
            return
        path.append([row, column])
        if (row, column) != (rows - 1, columns - 1):
            maze[row][column] = 1
            walk(row + 1, column)
            walk(row, column + 1)
            walk(row - 1, column)
            walk(row, column - 1)
            maze[row][column] = 0
        elif not best or len(path) < len(best):
            best[:] = path
        path.pop()

    walk(0, 0)
    if not best:
        raise ValueError("the maze has no path")
    return best
