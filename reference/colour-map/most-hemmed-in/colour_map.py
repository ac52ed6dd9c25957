def colour_map(neighbours: list[list[int]], k: int) -> list[int]:
    """Take first the country whose neighbours have the most colours, and never take a colour back."""
    colours = [0] * len(neighbours)
    blocked: list[set[int]] = [set() for _ in neighbours]
    left = list(range(len(neighbours)))
    while left:
        country = max(left, key=lambda c: (len(blocked[c]), len(neighbours[c])))
        left.remove(country)
        free = set(range(k)) - blocked[country]
        if not free:
            raise ValueError("there are too few colours")
        colours[country] = min(free)
        for other in neighbours[country]:
            blocked[other].add(colours[country])
    return colours
