def change_ways(coins: list[int], total: int) -> int:
    """Try every coin as the last one for each amount."""
    ways = [1] + [0] * total
    for amount in range(1, total + 1):
        ways[amount] = sum(ways[amount - coin] for coin in coins if coin <= amount)
    return ways[total]
