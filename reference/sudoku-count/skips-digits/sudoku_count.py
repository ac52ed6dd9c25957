Board = list[list[int]]

DIGITS = set(range(1, 10))


def count_solutions(board: Board) -> int:
    """Return how many solutions the board has."""
    return count(board, 0)


def count(board: Board, cell: int) -> int:
    """Spend a turn of the digit loop on each given cell that is stepped over."""
    total = 0
    for digit in range(1, 10):
        if cell == 81:
            break
        row, column = divmod(cell, 9)
        if board[row][column] != 0:
            cell += 1
        elif digit in candidates(board, row, column):
            board[row][column] = digit
            total += count(board, cell + 1)
            board[row][column] = 0
    return 1 if cell == 81 else total


def candidates(board: Board, row: int, column: int) -> set[int]:
    """Return the digits missing from the cell's row, column and box."""
    top, left = row - row % 3, column - column % 3
    box = [line[left : left + 3] for line in board[top : top + 3]]
    return DIGITS.difference(board[row], [line[column] for line in board], *box)
