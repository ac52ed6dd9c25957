def search(numbers: list[int], targets: list[int]) -> list[int]:
    """Go through the numbers from the start for each target."""
    return [numbers.index(target) if target in numbers else -1 for target in targets]
