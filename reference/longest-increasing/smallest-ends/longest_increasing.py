from bisect import bisect_left


def longest_increasing(numbers: list[int]) -> int:
    """Keep the smallest number that can end a subsequence of each length."""
    ends: list[int] = []
    for number in numbers:
        at = bisect_left(ends, number)
        ends[at : at + 1] = [number]
    return len(ends)
