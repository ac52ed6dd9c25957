def change(coins: list[int], total: int) -> list[int]:
    """Start each amount from coins of 1, whether or not there are any."""
    best = [[1] * amount for amount in range(total + 1)]
    for amount in range(total + 1):
        for coin in coins:
            if coin <= amount and len(best[amount - coin]) + 1 < len(best[amount]):
                best[amount] = [coin, *best[amount - coin]]
    return best[total]
