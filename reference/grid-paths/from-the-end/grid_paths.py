from functools import cache


def grid_paths(grid: list[str]) -> int:
    """Recurse from the last cell, with a loop over the moves and a helper for walls."""

    def is_open(row: int, col: int) -> bool:
        return row >= 0 and col >= 0 and grid[row][col] == "."

    @cache
    def paths_to(row: int, col: int) -> int:
        if not is_open(row, col):
            return 0
        if row == col == 0:
            return 1
        return sum(paths_to(row - down, col - right) for down, right in [(1, 0), (0, 1)])

    return paths_to(len(grid) - 1, len(grid[0]) - 1)
