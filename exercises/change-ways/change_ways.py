def change_ways(coins: list[int], total: int) -> int:
    """Count the ways to pay total. Each coin can be used any number of times,
    and the order of the coins does not matter.
    """
    raise NotImplementedError
