Board = list[list[int]]

DIGITS = set(range(1, 10))


def sudoku9(board: Board) -> Board:
    """Fill in the board and return it."""
    if not solve(board):
        raise ValueError("the board has no solution")
    return board


def solve(board: Board) -> bool:
    """Fill the board, or leave it as it was and return False."""
    choice = choose(board)
    if choice is None:
        return True
    row, column, digits = choice
    for digit in sorted(digits):
        board[row][column] = digit
        if solve(board):
            return True
    board[row][column] = 0
    return False


def choose(board: Board) -> tuple[int, int, set[int]] | None:
    """Pick the cell with the fewest candidates, looking only at rows and columns."""
    columns = list(zip(*board, strict=True))
    best: tuple[int, int, set[int]] | None = None
    for row in range(9):
        for column in range(9):
            if board[row][column] != 0:
                continue
            digits = DIGITS.difference(board[row], columns[column])
            if len(digits) <= 1:
                return row, column, digits  # nothing to guess, so look no further
            if best is None or len(digits) < len(best[2]):
                best = row, column, digits
    return best
