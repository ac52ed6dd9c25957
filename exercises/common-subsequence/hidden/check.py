def check(a: str, b: str, got: str, want: str) -> None:
    """Accept any subsequence of both a and b that is no shorter than want."""
    if not is_subsequence(got, a):
        raise ValueError("that is not a subsequence of a")
    if not is_subsequence(got, b):
        raise ValueError("that is not a subsequence of b")
    if len(got) < len(want):
        raise ValueError(f"that has length {len(got)}, but there is one of length {len(want)}")


def is_subsequence(part: str, whole: str) -> bool:
    found = 0
    for letter in whole:
        if found < len(part) and part[found] == letter:
            found += 1
    return found == len(part)
