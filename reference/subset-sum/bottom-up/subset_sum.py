def subset_sum(numbers: list[int], target: int) -> bool:
    """Mark the sums that can be reached, going downwards so that each number is used once."""
    reached = [True] + [False] * target
    for number in numbers:
        for total in range(target, number - 1, -1):
            reached[total] = reached[total] or reached[total - number]
    return reached[target]
