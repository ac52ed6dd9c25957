from itertools import permutations

Terms = list[tuple[float, str]]


def game24(cards: list[int]) -> str:
    """Try every order of the cards, with three of the five ways to bracket them."""
    for a, b, c, d in permutations([(float(card), str(card))] for card in cards):
        for value, text in join(join(join(a, b), c), d) + join(join(a, b), join(c, d)) + join(a, join(b, join(c, d))):
            if abs(value - 24) < 1e-9:
                return text
    raise ValueError("these cards cannot make 24")


def join(left: Terms, right: Terms) -> Terms:
    """Return all that one operator makes of a term on the left and one on the right."""
    joined: Terms = []
    for a, x in left:
        for b, y in right:
            joined += [(a + b, f"({x}+{y})"), (a - b, f"({x}-{y})"), (a * b, f"({x}*{y})")]
            if abs(b) > 1e-9:
                joined.append((a / b, f"({x}/{y})"))
    return joined
