def longest_increasing(numbers: list[int]) -> int:
    """Measure the longest unbroken run."""
    longest = run = 0
    for i, number in enumerate(numbers):
        run = run + 1 if i > 0 and numbers[i - 1] < number else 1
        longest = max(longest, run)
    return longest
