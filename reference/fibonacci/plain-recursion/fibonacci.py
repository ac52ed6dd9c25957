def fibonacci(n: int) -> int:
    """Follow the definition and remember nothing."""
    if n < 2:
        return n
    return fibonacci(n - 1) + fibonacci(n - 2)
