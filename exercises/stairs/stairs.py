def stairs(height: int, strides: list[int]) -> int:
    """Return how many sequences of strides add up to exactly height.

    Each stride can be used any number of times, and their order matters.
    """
    raise NotImplementedError
