def change_ways(coins: list[int], total: int) -> int:
    """Take a count of 0 in the memo to mean unknown."""
    memo: dict[tuple[int, int], int] = {}

    def ways(i: int, left: int) -> int:
        """Count the ways to pay left with the coins from position i on."""
        if left == 0:
            return 1
        if left < 0 or i == len(coins):
            return 0
        if not memo.get((i, left)):
            memo[i, left] = ways(i, left - coins[i]) + ways(i + 1, left)
        return memo[i, left]

    return ways(0, total)
