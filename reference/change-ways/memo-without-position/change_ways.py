def change_ways(coins: list[int], total: int) -> int:
    """Key the memo by the amount alone."""
    memo: dict[int, int] = {}

    def ways(i: int, left: int) -> int:
        """Count the ways to pay left with the coins from position i on."""
        if left == 0:
            return 1
        if left < 0 or i == len(coins):
            return 0
        if left not in memo:
            memo[left] = ways(i, left - coins[i]) + ways(i + 1, left)
        return memo[left]

    return ways(0, total)
