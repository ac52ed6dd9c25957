def sudoku9(board: list[list[int]]) -> list[list[int]]:
    """Return a solution of a 9 by 9 sudoku; 0 is an empty cell.

    Raise ValueError if it has none.
    """
    raise NotImplementedError
