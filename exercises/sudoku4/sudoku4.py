def sudoku4(board: list[list[int]]) -> list[list[list[int]]]:
    """Return every solution of a 4 by 4 sudoku, in any order; 0 is an empty cell."""
    raise NotImplementedError
