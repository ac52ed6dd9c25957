def check(maze: list[list[int]], got: list[list[int]], want: list[list[int]]) -> None:
    """Accept any open path from corner to corner, no longer than want."""
    if not got:
        raise ValueError("the path is empty")
    rows, columns = len(maze), len(maze[0])
    visited: set[tuple[int, int]] = set()
    last = [0, 0]
    for step, cell in enumerate(got):
        if len(cell) != 2:
            raise ValueError(f"each cell of the path should be 2 numbers, a row and a column, but one has {len(cell)}")
        row, column = cell
        if step == 0 and cell != [0, 0]:
            raise ValueError(f"the path starts at {cell}, not in the top left corner")
        if not (0 <= row < rows and 0 <= column < columns):
            raise ValueError(f"step {step} to {cell} leaves the maze")
        if maze[row][column] != 0:
            raise ValueError(f"step {step} to {cell} goes through a wall")
        if (row, column) in visited:
            raise ValueError(f"step {step} to {cell} visits that cell a second time")
        if step > 0 and abs(row - last[0]) + abs(column - last[1]) != 1:
            raise ValueError(f"step {step} to {cell} is a jump: the cell before it is {last}")
        visited.add((row, column))
        last = cell
    if last != [rows - 1, columns - 1]:
        raise ValueError(f"the path ends at {last}, not in the bottom right corner")
    if len(got) > len(want):
        raise ValueError(f"the path has {len(got)} cells, but the shortest has {len(want)}")
