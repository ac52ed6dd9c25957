Cell = tuple[int, int]


def shortest_path(maze: list[list[int]]) -> list[list[int]]:
    """Search breadth first, but keep the visited cells in a list."""
    if maze[0][0] == 1:
        raise ValueError("the start is a wall")
    rows, columns = len(maze), len(maze[0])
    came_from = {(0, 0): (0, 0)}
    visited = [(0, 0)]
    queue = [(0, 0)]
    for row, column in queue:  # this also visits the cells appended on the way
        if (row, column) == (rows - 1, columns - 1):
            return path_to((row, column), came_from)
        for down, across in (1, 0), (0, 1), (-1, 0), (0, -1):
            r, c = row + down, column + across
            inside = 0 <= r < rows and 0 <= c < columns
            if inside and maze[r][c] == 0 and (r, c) not in visited:
                visited.append((r, c))
                came_from[r, c] = (row, column)
                queue.append((r, c))
    raise ValueError("the maze has no path")


def path_to(cell: Cell, came_from: dict[Cell, Cell]) -> list[list[int]]:
    """Follow came_from back to the start, and turn the result around."""
    path = [list(cell)]
    while cell != (0, 0):
        cell = came_from[cell]
        path.append(list(cell))
    return path[::-1]
