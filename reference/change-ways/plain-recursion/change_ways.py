def change_ways(coins: list[int], total: int) -> int:
    """Find the ways one by one."""

    def ways(i: int, left: int) -> int:
        """Count the ways to pay left with the coins from position i on."""
        if left == 0:
            return 1
        if left < 0 or i == len(coins):
            return 0
        return ways(i, left - coins[i]) + ways(i + 1, left)

    return ways(0, total)
