def permutations(digits: list[int], length: int) -> list[int]:
    """Return every number of this length that uses none of the digits twice.

    The numbers may be in any order.
    """
    raise NotImplementedError
