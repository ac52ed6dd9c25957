def shortest_path(maze: list[list[int]]) -> list[list[int]]:
    """Return a shortest path of [row, column] cells from top left to bottom right.

    0 is open and 1 is a wall. Raise ValueError if there is no path.
    """
    raise NotImplementedError
