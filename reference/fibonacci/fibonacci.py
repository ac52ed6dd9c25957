def fibonacci(n: int) -> int:
    """Return F(n), walking upwards and keeping only the last two numbers."""
    current, following = 0, 1
    for _ in range(n):
        current, following = following, current + following
    return current
