def knapsack(weights: list[int], values: list[int], capacity: int) -> int:
    """Return the highest total value of items that together weigh at most
    capacity. Item i has weights[i] and values[i], and can be packed only
    once.
    """
    raise NotImplementedError
