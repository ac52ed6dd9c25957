def most_frequent(items: list[int]) -> tuple[int, int]:
    """Return the most frequent value and its count, counting all values in one pass."""
    counts: dict[int, int] = {}
    for item in items:
        counts[item] = counts.get(item, 0) + 1

    value, count = 0, 0
    for item, times in counts.items():
        if times > count or (times == count and item < value):
            value, count = item, times
    return value, count
