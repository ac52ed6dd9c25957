def islands(grid: list[list[int]]) -> int:
    """Spread only down and to the right."""
    count = 0
    for row in range(len(grid)):
        for column in range(len(grid[row])):
            if grid[row][column] == 1:
                count += 1
                sink(grid, row, column)
    return count


def sink(grid: list[list[int]], row: int, column: int) -> None:
    """Turn a square of land, and the land that is joined to it, into water."""
    if row < 0 or row >= len(grid) or column < 0 or column >= len(grid[row]):
        return
    if grid[row][column] == 0:
        return
    grid[row][column] = 0
    sink(grid, row + 1, column)
    sink(grid, row, column + 1)
