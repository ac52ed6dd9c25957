def min_max(tuples: list[list[int]]) -> tuple[list[int], list[int]]:
    """Return the smallest and the largest of the tuples, in dictionary order."""
    raise NotImplementedError
