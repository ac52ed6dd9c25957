def stairs(height: int, strides: list[int]) -> int:
    """Fill the table one stride at a time, so that each mix of strides counts once."""
    ways = [1] + [0] * height
    for stride in strides:
        for stair in range(height + 1):
            if stride <= stair:
                ways[stair] += ways[stair - stride]
    return ways[height]
