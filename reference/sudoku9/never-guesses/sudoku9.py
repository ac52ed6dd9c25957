Board = list[list[int]]

DIGITS = set(range(1, 10))


def sudoku9(board: Board) -> Board:
    """Fill in the board and return it."""
    if not solve(board):
        raise ValueError("the board has no solution")
    return board


def solve(board: Board) -> bool:
    """Give up as soon as a guess is needed."""
    choice = choose(board)
    if choice is None:
        return True
    row, column, digits = choice
    if len(digits) != 1:
        return False
    board[row][column] = digits.pop()
    return solve(board)


def choose(board: Board) -> tuple[int, int, set[int]] | None:
    """Return the empty cell with the fewest candidates, or None if there is none."""
    columns = list(zip(*board, strict=True))
    best: tuple[int, int, set[int]] | None = None
    for row in range(9):
        a, b, c = board[row - row % 3 : row - row % 3 + 3]  # the rows of its boxes
        for column in range(9):
            if board[row][column] != 0:
                continue
            box = slice(column - column % 3, column - column % 3 + 3)
            digits = DIGITS.difference(board[row], columns[column], a[box], b[box], c[box])
            if len(digits) <= 1:
                return row, column, digits  # nothing to guess, so look no further
            if best is None or len(digits) < len(best[2]):
                best = row, column, digits
    return best
