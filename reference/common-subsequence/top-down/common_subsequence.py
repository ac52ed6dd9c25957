from functools import cache


def common_subsequence(a: str, b: str) -> str:
    """Recurse, with a memo of strings for each pair of positions."""

    @cache
    def longest(i: int, j: int) -> str:
        if i == len(a) or j == len(b):
            return ""
        if a[i] == b[j]:
            return a[i] + longest(i + 1, j + 1)
        return max(longest(i, j + 1), longest(i + 1, j), key=len)

    return longest(0, 0)
