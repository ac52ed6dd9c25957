def maze_path(maze: list[list[int]]) -> list[list[int]]:
    """Return a path of [row, column] cells from the top left to the bottom right.

    0 is open and 1 is a wall. Raise ValueError if there is no path.
    """
    raise NotImplementedError
