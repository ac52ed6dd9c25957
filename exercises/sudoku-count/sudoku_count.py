def count_solutions(board: list[list[int]]) -> int:
    """Return how many solutions a 9 by 9 sudoku has; 0 is an empty cell."""
    raise NotImplementedError
