def most_frequent(items: list[int]) -> tuple[int, int]:
    """Look at a run only when the next one starts, and so miss the last."""
    items.sort()
    value, count, start = 0, 0, 0
    for i, item in enumerate(items):
        if item != items[start]:
            if i - start > count:
                value, count = items[start], i - start
            start = i
    return value, count
