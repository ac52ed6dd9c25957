def common_subsequence(a: str, b: str) -> str:
    """Find the longest unbroken piece that both strings hold."""
    common = ""
    for start in range(len(a)):
        for end in range(start + len(common) + 1, len(a) + 1):
            if a[start:end] in b:
                common = a[start:end]
    return common
