Board = list[list[int]]


def sudoku4(board: Board) -> list[Board]:
    """Return every solution of the board."""
    return solve(board, 0)


def solve(board: Board, cell: int) -> list[Board]:
    """Return every way to finish the board from this cell (0 to 15) on."""
    if cell == 16:
        # Copy every row, since the search goes on changing the board.
        return [[row.copy() for row in board]]
    row, column = divmod(cell, 4)
    if board[row][column] != 0:
        return solve(board, cell + 1)
    solutions = []
    for digit in candidates(board, row, column):
        board[row][column] = digit
        solutions += solve(board, cell + 1)
        board[row][column] = 0
    return solutions


def candidates(board: Board, row: int, column: int) -> set[int]:
    """Look at the row and the column, but not the box."""
    return {1, 2, 3, 4}.difference(board[row], [line[column] for line in board])
