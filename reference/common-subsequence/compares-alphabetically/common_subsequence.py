from functools import cache


def common_subsequence(a: str, b: str) -> str:
    """Keep the later string in the alphabet instead of the longer one."""

    @cache
    def longest(i: int, j: int) -> str:
        if i == len(a) or j == len(b):
            return ""
        if a[i] == b[j]:
            return a[i] + longest(i + 1, j + 1)
        return max(longest(i, j + 1), longest(i + 1, j))

    return longest(0, 0)
