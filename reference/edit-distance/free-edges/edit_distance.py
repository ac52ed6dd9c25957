def edit_distance(a: str, b: str) -> int:
    """Leave the first row and column of the table at 0."""
    # edits[i][j] is the fewest edits that turn a[:i] into b[:j].
    edits = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in range(len(a) + 1):
        for j in range(len(b) + 1):
            if i == 0 or j == 0:
                edits[i][j] = 0
            elif a[i - 1] == b[j - 1]:
                edits[i][j] = edits[i - 1][j - 1]
            else:  # delete, insert or replace
                edits[i][j] = 1 + min(edits[i - 1][j], edits[i][j - 1], edits[i - 1][j - 1])
    return edits[len(a)][len(b)]
