def digit_sum(n: int) -> int:
    """Return the sum of the decimal digits of n."""
    raise NotImplementedError


def power(base: int, exponent: int) -> int:
    """Return base multiplied by itself exponent times."""
    raise NotImplementedError


def reverse(text: str) -> str:
    """Return text from its last letter to its first."""
    raise NotImplementedError


def count(numbers: list[int], target: int) -> int:
    """Return how many of the numbers are equal to target."""
    raise NotImplementedError
