def longest_increasing(numbers: list[int]) -> int:
    """Return the length of the longest increasing subsequence."""
    # ending[i] is the length of the longest one that ends with numbers[i].
    ending = [1] * len(numbers)
    for i, number in enumerate(numbers):
        for j in range(i):
            if numbers[j] < number:
                ending[i] = max(ending[i], ending[j] + 1)
    return max(ending, default=0)
