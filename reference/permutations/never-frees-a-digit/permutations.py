def permutations(digits: list[int], length: int) -> list[int]:
    """Mark digits as used and never unmark them."""
    numbers: list[int] = []
    used: set[int] = set()

    def extend(number: int, places: int) -> None:
        """Add every way to put that many more digits after number."""
        if places == 0:
            numbers.append(number)
            return
        for digit in digits:
            if digit not in used:
                used.add(digit)
                extend(number * 10 + digit, places - 1)

    extend(0, length)
    return numbers
