def n_queens(board: list[str]) -> int:
    """Put a queen in every row before looking for attacks."""
    return ways(board, [])


def ways(board: list[str], queens: list[int]) -> int:
    """Count the ways to go on, given the column of the queen in each row so far."""
    row = len(queens)
    if row == len(board):
        return int(all(safe(queens[:i], column) for i, column in enumerate(queens)))
    count = 0
    for column in range(len(board)):
        if board[row][column] == ".":
            count += ways(board, [*queens, column])
    return count


def safe(queens: list[int], column: int) -> bool:
    """Tell whether no queen attacks this column of the next row."""
    for row, other in enumerate(queens):
        distance = len(queens) - row
        if other == column or other == column - distance or other == column + distance:
            return False
    return True
