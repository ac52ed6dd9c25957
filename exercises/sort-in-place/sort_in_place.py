def sort_in_place(numbers: list[int]) -> None:
    """Put numbers in rising order, without a library's sort."""
    raise NotImplementedError
