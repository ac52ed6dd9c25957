def check(neighbours: list[list[int]], k: int, got: list[int], want: list[int]) -> None:
    """Accept any list of the k colours, one for each country, in which neighbours differ."""
    if len(got) != len(neighbours):
        raise ValueError(f"the list has length {len(got)}, not {len(neighbours)}")
    for country, colour in enumerate(got):
        if not 0 <= colour < k:
            raise ValueError(f"country {country} has colour {colour}, but the colours are 0 to {k - 1}")
        for other in neighbours[country]:
            if got[other] == colour:
                raise ValueError(f"the neighbours {country} and {other} both have colour {colour}")
