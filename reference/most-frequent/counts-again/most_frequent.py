def most_frequent(items: list[int]) -> tuple[int, int]:
    """Read the whole list again for each item."""
    value = max(sorted(items), key=items.count)
    return value, items.count(value)
