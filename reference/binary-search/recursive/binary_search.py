def search(numbers: list[int], targets: list[int]) -> list[int]:
    """Narrow the range down to one number by recursion, and only then compare it."""

    def find(target: int, start: int, stop: int) -> int:
        if stop - start <= 1:
            return start if numbers[start:stop] == [target] else -1
        half = (start + stop) // 2
        if target < numbers[half]:
            return find(target, start, half)
        return find(target, half, stop)

    return [find(target, 0, len(numbers)) for target in targets]
