def stairs(height: int, strides: list[int]) -> int:
    """Fill a table of the ways to reach each stair, from the bottom."""
    ways = [1] + [0] * height
    for stair in range(height + 1):
        for stride in strides:
            if stride <= stair:
                ways[stair] += ways[stair - stride]
    return ways[height]
