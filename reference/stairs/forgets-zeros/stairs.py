def stairs(height: int, strides: list[int]) -> int:
    """Take a 0 in the memo to mean that the height is new."""
    return ways(height, strides, {})


def ways(left: int, strides: list[int], memo: dict[int, int]) -> int:
    """Return the number of ways up the stairs that are left."""
    if left == 0:
        return 1
    if memo.get(left):
        return memo[left]
    count = 0
    for stride in strides:
        if stride <= left:
            count += ways(left - stride, strides, memo)
    memo[left] = count
    return count
