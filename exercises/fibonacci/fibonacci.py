def fibonacci(n: int) -> int:
    """Return F(n): F(0) is 0, F(1) is 1, and then each is the sum of the last two."""
    raise NotImplementedError
