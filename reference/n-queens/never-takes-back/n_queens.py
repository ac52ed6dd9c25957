def n_queens(board: list[str]) -> int:
    """Leave each queen on the board after trying it."""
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
        return count

    return ways(0)
