def colour_map(neighbours: list[list[int]], k: int) -> list[int]:
    """Return a colour from 0 to k - 1 for each country, so that no two neighbours have the same one.

    Raise ValueError if k colours are not enough.
    """
    raise NotImplementedError
