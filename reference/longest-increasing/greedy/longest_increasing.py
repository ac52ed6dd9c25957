def longest_increasing(numbers: list[int]) -> int:
    """Take every larger number that comes, from each possible start."""
    longest = 0
    for start, last in enumerate(numbers):
        length = 1
        for number in numbers[start:]:
            if number > last:
                last, length = number, length + 1
        longest = max(longest, length)
    return longest
