def sort_in_place(numbers: list[int]) -> None:
    numbers = list(numbers)
    for i in range(len(numbers)):
        j = i
        while j > 0 and numbers[j - 1] > numbers[j]:
            numbers[j - 1], numbers[j] = numbers[j], numbers[j - 1]
            j -= 1
