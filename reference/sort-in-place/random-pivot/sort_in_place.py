import random


def sort_in_place(numbers: list[int]) -> None:
    if len(numbers) < 2:
        return
    pivot = random.choice(numbers)
    smaller = [n for n in numbers if n < pivot]
    larger = [n for n in numbers if n > pivot]
    sort_in_place(smaller)
    sort_in_place(larger)
    numbers[:] = smaller + [n for n in numbers if n == pivot] + larger
