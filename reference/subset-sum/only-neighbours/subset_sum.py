def subset_sum(numbers: list[int], target: int) -> bool:
    """Try only unbroken runs of numbers."""
    ends = range(len(numbers) + 1)
    return any(sum(numbers[start:end]) == target for start in ends for end in ends)
