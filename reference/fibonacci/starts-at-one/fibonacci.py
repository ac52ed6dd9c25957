def fibonacci(n: int) -> int:
    """Start the sequence with 1, 1 instead of 0, 1."""
    current, following = 1, 1
    for _ in range(n):
        current, following = following, current + following
    return current
