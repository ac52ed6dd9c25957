def min_max(tuples: list[list[int]]) -> tuple[list[int], list[int]]:
    """Rely on Python, which already compares lists in dictionary order."""
    return min(tuples), max(tuples)
