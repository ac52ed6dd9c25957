def sort_in_place(numbers: list[int]) -> None:
    for i in reversed(range(len(numbers) // 2)):
        sink(numbers, i, len(numbers))
    for end in reversed(range(1, len(numbers))):
        numbers[0], numbers[end] = numbers[end], numbers[0]
        sink(numbers, 0, end)


def sink(heap: list[int], i: int, end: int) -> None:
    while (child := 2 * i + 1) < end:
        if child + 1 < end and heap[child + 1] > heap[child]:
            child += 1
        if heap[i] >= heap[child]:
            return
        heap[i], heap[child] = heap[child], heap[i]
        i = child
