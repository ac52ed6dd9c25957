def edit_distance(a: str, b: str) -> int:
    """Count the positions at which the strings differ."""
    return abs(len(a) - len(b)) + sum(x != y for x, y in zip(a, b, strict=False))
