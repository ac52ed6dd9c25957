from functools import cache


def knapsack(weights: list[int], values: list[int], capacity: int) -> int:
    """Recurse, with a memo on the item and the room."""

    @cache
    def best(i: int, room: int) -> int:
        if i == len(weights):
            return 0
        value = best(i + 1, room)
        if weights[i] <= room:
            value = max(value, values[i] + best(i + 1, room - weights[i]))
        return value

    return best(0, capacity)
