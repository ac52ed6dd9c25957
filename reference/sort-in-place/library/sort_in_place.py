def sort_in_place(numbers: list[int]) -> None:
    numbers.sort()
