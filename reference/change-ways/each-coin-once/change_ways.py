def change_ways(coins: list[int], total: int) -> int:
    """Move on to the next kind after taking a coin."""
    memo: dict[tuple[int, int], int] = {}

    def ways(i: int, left: int) -> int:
        """Count the ways to pay left with the coins from position i on."""
        if left == 0:
            return 1
        if left < 0 or i == len(coins):
            return 0
        if (i, left) not in memo:
            memo[i, left] = ways(i + 1, left - coins[i]) + ways(i + 1, left)
        return memo[i, left]

    return ways(0, total)
