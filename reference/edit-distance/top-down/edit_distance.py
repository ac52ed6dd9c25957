from functools import cache


def edit_distance(a: str, b: str) -> int:
    """Recurse, with a memo for each pair of positions."""

    @cache
    def edits(i: int, j: int) -> int:
        if i == 0 or j == 0:
            return i + j
        replace = int(a[i - 1] != b[j - 1])
        return min([edits(i - 1, j) + 1, edits(i, j - 1) + 1, edits(i - 1, j - 1) + replace])

    return edits(len(a), len(b))
