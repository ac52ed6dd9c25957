def change_ways(coins: list[int], total: int) -> int:
    """Add one kind of coin at a time to a table of all amounts."""
    ways = [1] + [0] * total
    for coin in coins:
        for amount in range(coin, total + 1):
            ways[amount] += ways[amount - coin]
    return ways[total]
