def stairs(height: int, strides: list[int]) -> int:
    """Count the ways one at a time."""
    if height == 0:
        return 1
    return sum(stairs(height - stride, strides) for stride in strides if stride <= height)
