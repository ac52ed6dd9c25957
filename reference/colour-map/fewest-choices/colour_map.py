def colour_map(neighbours: list[list[int]], k: int) -> list[int]:
    """Colour next the country that has the fewest colours left."""
    countries = range(len(neighbours))

    def extend(colours: dict[int, int]) -> list[int] | None:
        left = {c: set(range(k)) - {colours.get(other, -1) for other in neighbours[c]} for c in countries if c not in colours}
        if not left:
            return [colours[c] for c in countries]
        country = min(left, key=lambda c: len(left[c]))
        for colour in left[country]:
            if (found := extend({**colours, country: colour})) is not None:
                return found
        return None

    found = extend({})
    if found is None:
        raise ValueError("there are too few colours")
    return found
