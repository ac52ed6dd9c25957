def change(coins: list[int], total: int) -> list[int]:
    """Always take the largest coin that fits."""
    used = []
    for coin in sorted(coins, reverse=True):
        while coin <= total:
            used.append(coin)
            total -= coin
    if total > 0:
        raise ValueError("the total cannot be paid")
    return used
