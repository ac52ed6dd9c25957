def digit_sum(n: int) -> int:
    """Add the last digit to the sum of the others."""
    if n < 10:
        return n
    return digit_sum(n // 10) + n % 10


def power(base: int, exponent: int) -> int:
    """Multiply the next lower power by base."""
    if exponent == 0:
        return 1
    return base * power(base, exponent - 1)


def reverse(text: str) -> str:
    """Put the first letter before the reverse of the others."""
    if text == "":
        return ""
    return text[0] + reverse(text[1:])


def count(numbers: list[int], target: int) -> int:
    """Look at the first number, and count among the others."""
    if not numbers:
        return 0
    if numbers[0] == target:
        return 1 + count(numbers[1:], target)
    return count(numbers[1:], target)
