import math


def fibonacci(n: int) -> int:
    """Use the closed formula, which loses the last digits of large numbers."""
    root = math.sqrt(5)
    return round(math.pow((1 + root) / 2, n) / root)
