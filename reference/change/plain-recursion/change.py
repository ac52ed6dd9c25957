def change(coins: list[int], total: int) -> list[int]:
    """Try every coin at every turn and remember nothing."""
    best = pay(coins, total)
    if best is None:
        raise ValueError("the total cannot be paid")
    return best


def pay(coins: list[int], amount: int) -> list[int] | None:
    """Return None if amount cannot be paid."""
    if amount == 0:
        return []
    best: list[int] | None = None
    for coin in coins:
        if coin > amount:
            continue
        rest = pay(coins, amount - coin)
        if rest is not None and (best is None or len(rest) + 1 < len(best)):
            best = [coin, *rest]
    return best
