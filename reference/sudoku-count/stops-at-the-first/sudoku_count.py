Board = list[list[int]]

DIGITS = set(range(1, 10))


def count_solutions(board: Board) -> int:
    """Return how many solutions the board has."""
    return count(board, 0)


def count(board: Board, cell: int) -> int:
    """Stop as soon as a solution is found."""
    while cell < 81 and board[cell // 9][cell % 9] != 0:
        cell += 1
    if cell == 81:
        return 1
    row, column = divmod(cell, 9)
    total = 0
    for digit in candidates(board, row, column):
        board[row][column] = digit
        total += count(board, cell + 1)
        board[row][column] = 0
        if total > 0:
            break
    return total


def candidates(board: Board, row: int, column: int) -> set[int]:
    """Return the digits missing from the cell's row, column and box."""
    top, left = row - row % 3, column - column % 3
    box = [line[left : left + 3] for line in board[top : top + 3]]
    return DIGITS.difference(board[row], [line[column] for line in board], *box)
