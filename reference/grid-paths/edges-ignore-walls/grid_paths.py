def grid_paths(grid: list[str]) -> int:
    """Give every open cell of the top row and the left column one path."""
    paths = [[0] * len(line) for line in grid]
    for row, line in enumerate(grid):
        for col, cell in enumerate(line):
            if cell == "#":
                continue
            paths[row][col] = 1 if row == 0 or col == 0 else paths[row - 1][col] + paths[row][col - 1]
    return paths[-1][-1]
