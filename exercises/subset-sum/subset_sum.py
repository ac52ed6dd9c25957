def subset_sum(numbers: list[int], target: int) -> bool:
    """Report whether some of the numbers add up to exactly target. Each
    position in the list can be used at most once.
    """
    raise NotImplementedError
