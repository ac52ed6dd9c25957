from collections import Counter


def most_frequent(items: list[int]) -> tuple[int, int]:
    """Keep whichever of the tied values comes first in the list."""
    return Counter(items).most_common(1)[0]
