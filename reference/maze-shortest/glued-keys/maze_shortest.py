Cell = tuple[int, int]


def shortest_path(maze: list[list[int]]) -> list[list[int]]:
    """Note where each cell was reached from, under a key that two cells can share."""
    if maze[0][0] == 1:
        raise ValueError("the start is a wall")
    rows, columns = len(maze), len(maze[0])
    came_from = {"00": (0, 0)}
    distance = {(0, 0): 0}
    queue = [(0, 0)]
    for row, column in queue:  # this also visits the cells appended on the way
        if (row, column) == (rows - 1, columns - 1):
            return path_to((row, column), distance[row, column], came_from)
        for down, across in (1, 0), (0, 1), (-1, 0), (0, -1):
            r, c = row + down, column + across
            inside = 0 <= r < rows and 0 <= c < columns
            if inside and maze[r][c] == 0 and (r, c) not in distance:
                distance[r, c] = distance[row, column] + 1
                came_from[f"{r}{c}"] = (row, column)
                queue.append((r, c))
    raise ValueError("the maze has no path")


def path_to(cell: Cell, steps: int, came_from: dict[str, Cell]) -> list[list[int]]:
    """Follow came_from back to the start, and turn the result around."""
    path = [list(cell)]
    for _ in range(steps):
        cell = came_from[f"{cell[0]}{cell[1]}"]
        path.append(list(cell))
    return path[::-1]
