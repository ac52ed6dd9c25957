memo: dict[tuple[int, int], bool] = {}


def subset_sum(numbers: list[int], target: int) -> bool:
    """Use one memo for every list."""

    def reaches(i: int, left: int) -> bool:
        """Report whether the numbers from position i on can add up to left."""
        if left == 0:
            return True
        if left < 0 or i == len(numbers):
            return False
        if (i, left) not in memo:
            memo[i, left] = reaches(i + 1, left - numbers[i]) or reaches(i + 1, left)
        return memo[i, left]

    return reaches(0, target)
