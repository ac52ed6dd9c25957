Board = list[list[int]]


def sudoku9(board: Board) -> Board:
    """Fill the cells from the last to the first."""
    if not solve(board, 80):
        raise ValueError("the board has no solution")
    return board


def solve(board: Board, cell: int) -> bool:
    if cell < 0:
        return True
    row, column = divmod(cell, 9)
    if board[row][column] != 0:
        return solve(board, cell - 1)
    for digit in range(1, 10):
        if fits(board, row, column, digit):
            board[row][column] = digit
            if solve(board, cell - 1):
                return True
            board[row][column] = 0
    return False


def fits(board: Board, row: int, column: int, digit: int) -> bool:
    top, left = row - row % 3, column - column % 3
    for i in range(9):
        if board[row][i] == digit or board[i][column] == digit:
            return False
        if board[top + i // 3][left + i % 3] == digit:
            return False
    return True
