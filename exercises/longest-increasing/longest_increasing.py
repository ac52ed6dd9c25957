def longest_increasing(numbers: list[int]) -> int:
    """Return the length of the longest subsequence of numbers in which each
    number is larger than the one before.
    """
    raise NotImplementedError
