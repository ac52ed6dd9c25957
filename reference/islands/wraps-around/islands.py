def islands(grid: list[list[int]]) -> int:
    """Take a negative index to count from the far edge."""
    count = 0
    for row in range(len(grid)):
        for column in range(len(grid[row])):
            if grid[row][column] == 1:
                count += 1
                sink(grid, row, column)
    return count


def sink(grid: list[list[int]], row: int, column: int) -> None:
    """Turn a square of land, and the land that is joined to it, into water."""
    if not (-len(grid) <= row < len(grid) and -len(grid[0]) <= column < len(grid[0])):
        return
    if grid[row][column] == 0:
        return
    grid[row][column] = 0
    sink(grid, row - 1, column)
    sink(grid, row, column - 1)
    sink(grid, row + 1, column)
    sink(grid, row, column + 1)
