Board = list[list[int]]


def check(board: Board, got: Board, want: Board) -> None:
    """Accept any full board that keeps the givens and breaks no rule."""
    if len(got) != 9:
        raise ValueError(f"the board should have 9 rows, not {len(got)}")
    for row, digits in enumerate(got):
        if len(digits) != 9:
            raise ValueError(f"row {row} should have 9 cells, not {len(digits)}")
        for column, digit in enumerate(digits):
            given = board[row][column]
            if given not in (0, digit):
                fault = f"was given as {given}, but now holds {digit}"
            elif digit == 0:
                fault = "is still empty"
            elif not 1 <= digit <= 9:
                fault = f"holds {digit}, which is not a digit from 1 to 9"
            else:
                continue
            raise ValueError(f"[{row}, {column}] {fault}")
    # Givens never clash with each other, so the cell to blame is a filled one.
    for cell in range(81):
        row, column = divmod(cell, 9)
        if board[row][column] == 0 and (place := clash(got, row, column)):
            raise ValueError(f"[{row}, {column}] holds {got[row][column]}, and so does another cell in its {place}")


def clash(board: Board, row: int, column: int) -> str | None:
    """Name where the cell's digit appears again, if it does."""
    digit = board[row][column]
    for i in range(9):
        r, c = row // 3 * 3 + i // 3, column // 3 * 3 + i % 3
        if i != column and board[row][i] == digit:
            return "row"
        if i != row and board[i][column] == digit:
            return "column"
        if r != row and c != column and board[r][c] == digit:
            return "box"
    return None
