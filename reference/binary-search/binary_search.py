def search(numbers: list[int], targets: list[int]) -> list[int]:
    """Return the index of each target in numbers, or -1."""
    return [find(numbers, target) for target in targets]


def find(numbers: list[int], target: int) -> int:
    """Halve the part from low to high, both included, that can hold target."""
    low, high = 0, len(numbers) - 1
    while low <= high:
        middle = (low + high) // 2
        if numbers[middle] < target:
            low = middle + 1
        elif numbers[middle] > target:
            high = middle - 1
        else:
            return middle
    return -1
