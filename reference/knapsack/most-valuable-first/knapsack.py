def knapsack(weights: list[int], values: list[int], capacity: int) -> int:
    """Pack the most valuable item that fits, again and again."""
    packed = 0
    for i in sorted(range(len(weights)), key=lambda i: -values[i]):
        if weights[i] <= capacity:
            capacity -= weights[i]
            packed += values[i]
    return packed
