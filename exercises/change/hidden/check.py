def check(coins: list[int], total: int, got: list[int], want: list[int]) -> None:
    """Accept any list of the given coins that pays total and is no longer than want."""
    for coin in got:
        if coin not in coins:
            raise ValueError(f"there is no coin of {coin}")
    if sum(got) != total:
        raise ValueError(f"the coins add up to {sum(got)}, not {total}")
    if len(got) > len(want):
        raise ValueError(f"that is {len(got)} coins, but it can be done with {len(want)}")
