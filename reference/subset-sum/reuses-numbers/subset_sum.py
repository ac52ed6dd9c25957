def subset_sum(numbers: list[int], target: int) -> bool:
    """Go through the sums upwards, which lets a number build on itself."""
    reached = [True] + [False] * target
    for number in numbers:
        for total in range(number, target + 1):
            reached[total] = reached[total] or reached[total - number]
    return reached[target]
