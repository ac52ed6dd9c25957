from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations


def game24(cards: list[int]) -> str:
    """Try every order of the cards with every way to bracket them."""
    for order in permutations(cards):
        for value, text in expressions(order):
            if value == 24:
                return text
    raise ValueError("these cards cannot make 24")


def expressions(cards: tuple[int, ...]) -> Iterator[tuple[Fraction, str]]:
    if len(cards) == 1:
        yield Fraction(cards[0]), str(cards[0])
    for cut in range(1, len(cards)):
        for a, x in expressions(cards[:cut]):
            for b, y in expressions(cards[cut:]):
                yield a + b, f"({x}+{y})"
                yield a - b, f"({x}-{y})"
                yield a * b, f"({x}*{y})"
                if b != 0:
                    yield a / b, f"({x}/{y})"
