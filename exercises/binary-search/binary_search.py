def search(numbers: list[int], targets: list[int]) -> list[int]:
    """Return the index of each target in numbers, or -1 where it is not there.

    The numbers are in rising order.
    """
    raise NotImplementedError
