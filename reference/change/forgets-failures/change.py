def change(coins: list[int], total: int) -> list[int]:
    """Recurse with a memo, but keep only the amounts that can be paid."""
    best = pay(coins, total, {})
    if best is None:
        raise ValueError("the total cannot be paid")
    return best


def pay(coins: list[int], amount: int, memo: dict[int, list[int] | None]) -> list[int] | None:
    """Return None if amount cannot be paid."""
    if amount == 0:
        return []
    if amount in memo:
        return memo[amount]
    best: list[int] | None = None
    for coin in coins:
        if coin > amount:
            continue
        rest = pay(coins, amount - coin, memo)
        if rest is not None and (best is None or len(rest) + 1 < len(best)):
            best = [coin, *rest]
    if best is not None:
        memo[amount] = best
    return best
