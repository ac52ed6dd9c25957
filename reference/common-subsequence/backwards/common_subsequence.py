def common_subsequence(a: str, b: str) -> str:
    """Put the letters together in reverse order."""
    # length[i][j] is the best length for a[i:] and b[j:].
    length = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in reversed(range(len(a))):
        for j in reversed(range(len(b))):
            if a[i] == b[j]:
                length[i][j] = 1 + length[i + 1][j + 1]
            else:
                length[i][j] = max(length[i + 1][j], length[i][j + 1])

    common = ""
    i = j = 0
    while i < len(a) and j < len(b):
        if a[i] == b[j]:
            common = a[i] + common
            i, j = i + 1, j + 1
        elif length[i + 1][j] >= length[i][j + 1]:
            i += 1
        else:
            j += 1
    return common
