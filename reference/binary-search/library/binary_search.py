from bisect import bisect_left


def search(numbers: list[int], targets: list[int]) -> list[int]:
    """Leave the halving to the standard library."""
    indexes = []
    for target in targets:
        i = bisect_left(numbers, target)
        indexes.append(i if i < len(numbers) and numbers[i] == target else -1)
    return indexes
