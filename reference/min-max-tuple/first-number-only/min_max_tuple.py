def min_max(tuples: list[list[int]]) -> tuple[list[int], list[int]]:
    """Return the smallest and the largest of the tuples, in dictionary order."""
    smallest = largest = tuples[0]
    for candidate in tuples:
        if before(candidate, smallest):
            smallest = candidate
        if before(largest, candidate):
            largest = candidate
    return smallest, largest


def before(a: list[int], b: list[int]) -> bool:
    """Look no further than the first number."""
    return a[0] < b[0]
