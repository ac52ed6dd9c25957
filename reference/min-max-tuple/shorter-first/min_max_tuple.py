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
    """Compare lengths ahead of numbers."""
    if len(a) != len(b):
        return len(a) < len(b)
    for i in range(len(a)):
        if a[i] != b[i]:
            return a[i] < b[i]
    return False
