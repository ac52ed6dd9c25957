Board = list[list[int]]


def sudoku4(board: Board) -> list[Board]:
    """Return every solution of the board."""
    return solve(board, 0)


def solve(board: Board, cell: int) -> list[Board]:
    """Notice a solution only when writing into the last cell."""
    if cell == 16:
        return []
    row, column = divmod(cell, 4)
    if board[row][column] != 0:
        return solve(board, cell + 1)
    solutions = []
    for digit in candidates(board, row, column):
        board[row][column] = digit
        if cell == 15:
            solutions.append([line.copy() for line in board])
        solutions += solve(board, cell + 1)
        board[row][column] = 0
    return solutions


def candidates(board: Board, row: int, column: int) -> set[int]:
    """Return the digits missing from the cell's row, column and box."""
    top, left = row - row % 2, column - column % 2
    box = board[top][left : left + 2] + board[top + 1][left : left + 2]
    return {1, 2, 3, 4}.difference(board[row], [line[column] for line in board], box)
