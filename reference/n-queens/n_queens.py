def n_queens(board: list[str]) -> int:
    """Fill the board row by row, and never put a queen on an attacked square."""
    # The lines that hold a queen. Along a rising diagonal row + column stays the
    # same, and along a falling one row - column does.
    columns: set[int] = set()
    rising: set[int] = set()
    falling: set[int] = set()

    def ways(row: int) -> int:
        if row == len(board):
            return 1
        count = 0
        for column, square in enumerate(board[row]):
            if square == "#" or column in columns or row + column in rising or row - column in falling:
                continue
            columns.add(column)
            rising.add(row + column)
            falling.add(row - column)
            count += ways(row + 1)
            columns.remove(column)
            rising.remove(row + column)
            falling.remove(row - column)
        return count

    return ways(0)
