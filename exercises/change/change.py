def change(coins: list[int], total: int) -> list[int]:
    """Return the fewest coins that add up to total, in any order.

    Each coin can be used any number of times. Raise ValueError if total
    cannot be paid.
    """
    raise NotImplementedError
