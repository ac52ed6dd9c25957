def change(coins: list[int], total: int) -> list[int]:
    """Keep the best list for every amount that can be paid."""
    best: dict[int, list[int]] = {0: []}
    for amount in range(1, total + 1):
        ways = [[*best[amount - c], c] for c in coins if amount - c in best]
        if ways:
            best[amount] = min(ways, key=len)
    if total not in best:
        raise ValueError("the total cannot be paid")
    return best[total]
