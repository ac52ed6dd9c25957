def knapsack(weights: list[int], values: list[int], capacity: int) -> int:
    """Pack the items in the order of their value per weight."""
    packed = 0
    for i in sorted(range(len(weights)), key=lambda i: -values[i] / weights[i]):
        if weights[i] <= capacity:
            capacity -= weights[i]
            packed += values[i]
    return packed
