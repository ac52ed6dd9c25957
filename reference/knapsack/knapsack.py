def knapsack(weights: list[int], values: list[int], capacity: int) -> int:
    """Return the highest value that fits, adding one item at a time to a table."""
    # best[i][room] is the highest value that the first i items give with that much room.
    best = [[0] * (capacity + 1) for _ in range(len(weights) + 1)]
    for i, weight in enumerate(weights):
        for room in range(capacity + 1):
            best[i + 1][room] = best[i][room]
            if weight <= room:
                best[i + 1][room] = max(best[i][room], values[i] + best[i][room - weight])
    return best[-1][capacity]
