def maze_path(maze: list[list[int]]) -> list[list[int]]:
    """Never step up or to the left."""
    rows, columns = len(maze), len(maze[0])
    visited: set[tuple[int, int]] = set()
    path: list[list[int]] = []

    def walk(row: int, column: int) -> bool:
        """Extend the path through this cell to the exit, if that is possible."""
        inside = 0 <= row < rows and 0 <= column < columns
        if not inside or maze[row][column] == 1 or (row, column) in visited:
            return False
        visited.add((row, column))
        path.append([row, column])
        if (row, column) == (rows - 1, columns - 1):
            return True
        for down, across in (1, 0), (0, 1):
            if walk(row + down, column + across):
                return True
        # A dead end. It stays visited, so that it is never searched again.
        path.pop()
        return False

    if not walk(0, 0):
        raise ValueError("the maze has no path")
    return path
