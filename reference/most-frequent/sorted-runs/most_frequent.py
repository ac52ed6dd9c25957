from itertools import groupby


def most_frequent(items: list[int]) -> tuple[int, int]:
    """Sort the items and find the first of the longest runs."""
    runs = [(value, len(list(run))) for value, run in groupby(sorted(items))]
    return max(runs, key=lambda run: run[1])
