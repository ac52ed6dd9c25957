def most_frequent(items: list[int]) -> tuple[int, int]:
    """Return the value that appears most often, and how many times it appears.

    On a tie, return the smallest such value.
    """
    raise NotImplementedError
