BLANK = -1


def colour_map(neighbours: list[list[int]], k: int) -> list[int]:
    """Give each country the lowest colour that fits, and never try another."""
    colours = [BLANK] * len(neighbours)

    def fits(country: int, colour: int) -> bool:
        return all(colours[other] != colour for other in neighbours[country])

    def paint_from(country: int) -> bool:
        if country == len(neighbours):
            return True
        for colour in range(k):
            if fits(country, colour):
                colours[country] = colour
                return paint_from(country + 1)
        return False

    if not paint_from(0):
        raise ValueError("there are too few colours")
    return colours
