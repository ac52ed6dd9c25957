def permutations(digits: list[int], length: int) -> list[int]:
    """Compare each digit only with the one before it."""
    numbers: list[int] = []

    def extend(number: int, places: int) -> None:
        """Add every way to put that many more digits after number."""
        if places == 0:
            numbers.append(number)
            return
        for digit in digits:
            if digit != number % 10:
                extend(number * 10 + digit, places - 1)

    extend(0, length)
    return numbers
