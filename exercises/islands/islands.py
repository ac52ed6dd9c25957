def islands(grid: list[list[int]]) -> int:
    """Return how many islands grid has.

    1 is land and 0 is water, and land is joined up, down, left and right.
    """
    raise NotImplementedError
