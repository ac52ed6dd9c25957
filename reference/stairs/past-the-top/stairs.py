def stairs(height: int, strides: list[int]) -> int:
    """Count a stride past the top as an arrival."""
    return ways(height, strides, {})


def ways(left: int, strides: list[int], memo: dict[int, int]) -> int:
    """Return the number of ways up the stairs that are left."""
    if left <= 0:
        return 1
    if left in memo:
        return memo[left]
    count = 0
    for stride in strides:
        count += ways(left - stride, strides, memo)
    memo[left] = count
    return count
