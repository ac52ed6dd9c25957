from functools import cache


def longest_increasing(numbers: list[int]) -> int:
    """Take or skip each number, with a memo."""

    @cache
    def longest(i: int, last: int) -> int:
        """Go on from position i. last is the position taken last, or -1."""
        if i == len(numbers):
            return 0
        length = longest(i + 1, last)
        if last < 0 or numbers[last] < numbers[i]:
            length = max(length, 1 + longest(i + 1, i))
        return length

    return longest(0, -1)
