def sort_in_place(numbers: list[int]) -> None:
    def sort(start: int, end: int) -> None:
        if end - start < 2:
            return
        last = start
        for i in range(start, end):
            if numbers[i] < numbers[start]:
                last += 1
                numbers[last], numbers[i] = numbers[i], numbers[last]
        numbers[start], numbers[last] = numbers[last], numbers[start]
        sort(start, last)
        sort(last + 1, end)

    sort(0, len(numbers))
