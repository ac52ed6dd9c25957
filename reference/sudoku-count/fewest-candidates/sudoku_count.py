Cell = tuple[int, int]
Options = dict[Cell, set[int]]


def count_solutions(board: list[list[int]]) -> int:
    """Keep each cell's candidates, and branch on the cell with the fewest."""
    cells = [(r, c) for r in range(9) for c in range(9)]
    options = {(r, c): set(range(1, 10)) for r, c in cells if board[r][c] == 0}
    for r, c in cells:
        if board[r][c] != 0:
            options = place(options, (r, c), board[r][c])
    return count(options)


def count(options: Options) -> int:
    if not options:
        return 1
    cell = min(options, key=lambda other: len(options[other]))
    return sum(count(place(options, cell, digit)) for digit in options[cell])


def place(options: Options, cell: Cell, digit: int) -> Options:
    row, column = cell
    return {
        (r, c): digits - {digit} if r == row or c == column or (r // 3, c // 3) == (row // 3, column // 3) else digits
        for (r, c), digits in options.items()
        if (r, c) != cell
    }
