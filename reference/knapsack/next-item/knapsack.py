from functools import cache


def knapsack(weights: list[int], values: list[int], capacity: int) -> int:
    """Try each later item as the next one to pack, with a memo."""

    @cache
    def best(start: int, room: int) -> int:
        fitting = [i for i in range(start, len(weights)) if weights[i] <= room]
        return max((values[i] + best(i + 1, room - weights[i]) for i in fitting), default=0)

    return best(0, capacity)
