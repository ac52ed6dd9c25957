def grid_paths(grid: list[str]) -> int:
    """Count the paths from the top left cell to the bottom right cell. A path
    moves only right or down, and never touches a wall (#).
    """
    raise NotImplementedError
