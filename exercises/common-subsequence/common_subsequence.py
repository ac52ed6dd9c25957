def common_subsequence(a: str, b: str) -> str:
    """Return a longest string that is a subsequence of both a and b. If several
    are equally long, any of them will do.
    """
    raise NotImplementedError
