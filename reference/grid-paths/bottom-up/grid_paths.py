def grid_paths(grid: list[str]) -> int:
    """Fill a table with the number of paths that reach each cell."""
    rows, cols = len(grid), len(grid[0])
    # An extra row and column of zeros lie above and to the left of the grid.
    paths = [[0] * (cols + 1) for _ in range(rows + 1)]
    paths[0][1] = 1  # the way into the first cell
    for row in range(rows):
        for col in range(cols):
            if grid[row][col] == ".":
                paths[row + 1][col + 1] = paths[row][col + 1] + paths[row + 1][col]
    return paths[rows][cols]
