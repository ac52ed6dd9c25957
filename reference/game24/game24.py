# The exact value top/bottom, with the text that makes it: (top, bottom, text).
Term = tuple[int, int, str]


def game24(cards: list[int]) -> str:
    """Return an expression worth 24 that uses each card once."""
    text = solve([(card, 1, str(card)) for card in cards])
    if text is None:
        raise ValueError("these cards cannot make 24")
    return text


def solve(terms: list[Term]) -> str | None:
    """Join two of the terms in every way, which leaves a smaller puzzle."""
    if len(terms) == 1:
        top, bottom, text = terms[0]
        return text if top == 24 * bottom else None
    for j in range(len(terms)):
        for i in range(j):
            rest = terms[:i] + terms[i + 1 : j] + terms[j + 1 :]
            for joined in joins(terms[i], terms[j]):
                if found := solve([*rest, joined]):
                    return found
    return None


def joins(first: Term, second: Term) -> list[Term]:
    """Return every term that one operator makes from these two."""
    a, b, x = first
    c, d, y = second
    terms = [
        (a * d + c * b, b * d, f"({x} + {y})"),
        (a * d - c * b, b * d, f"({x} - {y})"),
        (c * b - a * d, b * d, f"({y} - {x})"),
        (a * c, b * d, f"({x} * {y})"),
    ]
    if c != 0:
        terms.append((a * d, b * c, f"({x} / {y})"))
    if a != 0:
        terms.append((c * b, d * a, f"({y} / {x})"))
    return terms
