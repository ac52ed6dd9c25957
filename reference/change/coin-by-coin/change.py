from functools import cache


def change(coins: list[int], total: int) -> list[int]:
    """Decide how many of each coin to take, caching on the coin and the amount left."""

    @cache
    def pay(i: int, amount: int) -> list[int] | None:
        if amount == 0:
            return []
        if i == len(coins):
            return None
        best: list[int] | None = None
        for n in range(amount // coins[i] + 1):
            rest = pay(i + 1, amount - n * coins[i])
            if rest is not None and (best is None or n + len(rest) < len(best)):
                best = [coins[i]] * n + rest
        return best

    used = pay(0, total)
    if used is None:
        raise ValueError("the total cannot be paid")
    return used
