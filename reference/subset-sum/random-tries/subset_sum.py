import random


def subset_sum(numbers: list[int], target: int) -> bool:
    """Pick every number that fits, in 200 random orders."""
    rng = random.Random(1)
    for _ in range(200):
        rng.shuffle(numbers)
        left = target
        for number in numbers:
            if number <= left:
                left -= number
        if left == 0:
            return True
    return False
