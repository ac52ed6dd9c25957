def subset_sum(numbers: list[int], target: int) -> bool:
    """Pick the largest number that fits, again and again."""
    for number in sorted(numbers, reverse=True):
        if number <= target:
            target -= number
    return target == 0
