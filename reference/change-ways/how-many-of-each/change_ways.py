from functools import cache


def change_ways(coins: list[int], total: int) -> int:
    """Try every number of each coin, with a memo."""

    @cache
    def ways(i: int, left: int) -> int:
        if i == len(coins):
            return int(left == 0)
        return sum(ways(i + 1, left - paid) for paid in range(0, left + 1, coins[i]))

    return ways(0, total)
