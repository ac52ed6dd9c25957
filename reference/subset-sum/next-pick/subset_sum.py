from functools import cache


def subset_sum(numbers: list[int], target: int) -> bool:
    """Try each later number as the next pick, with a memo."""

    @cache
    def reaches(start: int, left: int) -> bool:
        if left <= 0:
            return left == 0
        return any(reaches(i + 1, left - numbers[i]) for i in range(start, len(numbers)))

    return reaches(0, target)
