def n_queens(board: list[str]) -> int:
    """Return how many ways there are to put len(board) queens on the board.

    No two may attack each other. "." is free and "#" is a hole.
    """
    raise NotImplementedError
