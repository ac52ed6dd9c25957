def sort_in_place(numbers: list[int]) -> None:
    """Sort a copy of each half, and merge the two back into numbers."""
    if len(numbers) < 2:
        return
    middle = len(numbers) // 2
    left, right = numbers[:middle], numbers[middle:]
    sort_in_place(left)
    sort_in_place(right)
    i, j = 0, 0
    while i + j < len(numbers):
        if j == len(right) or (i < len(left) and left[i] <= right[j]):
            numbers[i + j] = left[i]
            i += 1
        else:
            numbers[i + j] = right[j]
            j += 1
