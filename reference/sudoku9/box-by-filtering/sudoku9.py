Board = list[list[int]]


def sudoku9(board: Board) -> Board:
    """Fill the cell with the fewest candidates first, and find each box among all 81 cells."""
    empty = [(r, c) for r in range(9) for c in range(9) if board[r][c] == 0]
    if not empty:
        return board
    options = {(r, c): [digit for digit in range(1, 10) if fits(board, r, c, digit)] for r, c in empty}
    row, column = min(empty, key=lambda cell: len(options[cell]))
    for digit in options[row, column]:
        board[row][column] = digit
        try:
            return sudoku9(board)
        except ValueError:
            board[row][column] = 0
    raise ValueError("the board has no solution")


def fits(board: Board, row: int, column: int, digit: int) -> bool:
    box = [board[r][c] for r in range(9) for c in range(9) if r // 3 == row // 3 and c // 3 == column // 3]
    return digit not in box and digit not in board[row] and all(line[column] != digit for line in board)
