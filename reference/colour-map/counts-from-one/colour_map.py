BLANK = 0


def colour_map(neighbours: list[list[int]], k: int) -> list[int]:
    """Use the colours 1 to k, with 0 for none."""
    colours = [BLANK] * len(neighbours)

    def fits(country: int, colour: int) -> bool:
        return all(colours[other] != colour for other in neighbours[country])

    def paint_from(country: int) -> bool:
        if country == len(neighbours):
            return True
        for colour in range(1, k + 1):
            if fits(country, colour):
                colours[country] = colour
                if paint_from(country + 1):
                    return True
                colours[country] = BLANK
        return False

    if not paint_from(0):
        raise ValueError("there are too few colours")
    return colours
