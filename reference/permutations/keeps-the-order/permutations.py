def permutations(digits: list[int], length: int) -> list[int]:
    """Follow each digit only with those that come after it in the list."""
    if length == 0:
        return [0]
    return [start * 10 + last for i, last in enumerate(digits) for start in permutations(digits[:i], length - 1)]
