from functools import cache


@cache
def fibonacci(n: int) -> int:
    """Follow the definition, and let the cache remember each result."""
    if n < 2:
        return n
    return fibonacci(n - 1) + fibonacci(n - 2)
