def edit_distance(a: str, b: str) -> int:
    """Recurse, with a memo under a key that two pairs of positions can share."""
    memo: dict[str, int] = {}

    def edits(i: int, j: int) -> int:
        if i == 0 or j == 0:
            return i + j
        key = str(i) + str(j)
        if key not in memo:
            if a[i - 1] == b[j - 1]:
                memo[key] = edits(i - 1, j - 1)
            else:
                memo[key] = 1 + min(edits(i - 1, j), edits(i, j - 1), edits(i - 1, j - 1))
        return memo[key]

    return edits(len(a), len(b))
