def n_queens(board: list[str]) -> int:
    """Miss attacks from the upper left."""
    return ways(board, [])


def ways(board: list[str], queens: list[int]) -> int:
    """Count the ways to go on, given the column of the queen in each row so far."""
    row = len(queens)
    if row == len(board):
        return 1
    count = 0
    for column in range(len(board)):
        if safe(queens, column) and board[row][column] == ".":
            count += ways(board, [*queens, column])
    return count


def safe(queens: list[int], column: int) -> bool:
    """Tell whether no queen attacks this column of the next row."""
    for row, other in enumerate(queens):
        distance = len(queens) - row
        if other == column or other == column + distance:
            return False
    return True
