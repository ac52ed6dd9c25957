from itertools import product


def colour_map(neighbours: list[list[int]], k: int) -> list[int]:
    """Colour the whole map before looking at any border."""
    borders = [(a, b) for a, others in enumerate(neighbours) for b in others]
    for colours in product(range(k), repeat=len(neighbours)):
        if all(colours[a] != colours[b] for a, b in borders):
            return list(colours)
    raise ValueError("there are too few colours")
