Board = list[list[int]]


def sudoku9(board: Board) -> Board:
    """Test every digit in every empty cell at each turn; the last cell wins a tie."""
    options = {
        (r, c): [digit for digit in range(9, 0, -1) if fits(board, r, c, digit)]
        for r in range(9)
        for c in range(9)
        if board[r][c] == 0
    }
    if not options:
        return board
    row, column = min(reversed(options), key=lambda cell: len(options[cell]))
    for digit in options[row, column]:
        board[row][column] = digit
        try:
            return sudoku9(board)
        except ValueError:
            board[row][column] = 0
    raise ValueError("the board has no solution")


def fits(board: Board, row: int, column: int, digit: int) -> bool:
    if digit in board[row] or digit in [line[column] for line in board]:
        return False
    top, left = row - row % 3, column - column % 3
    return all(board[top + r][left + c] != digit for r in range(3) for c in range(3))
