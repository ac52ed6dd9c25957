memo: dict[tuple[int, int], int] = {}


def grid_paths(grid: list[str]) -> int:
    """Use one memo for every grid."""
    rows, cols = len(grid), len(grid[0])

    def paths_from(row: int, col: int) -> int:
        if row == rows or col == cols or grid[row][col] == "#":
            return 0
        if row == rows - 1 and col == cols - 1:
            return 1
        if (row, col) not in memo:
            memo[row, col] = paths_from(row + 1, col) + paths_from(row, col + 1)
        return memo[row, col]

    return paths_from(0, 0)
