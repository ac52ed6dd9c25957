from math import gcd

LONGEST = 200

# A top and a bottom. The fractions module would be slow to import.
Fraction = tuple[int, int]


def check(cards: list[int], got: str, want: str) -> None:
    """Accept any expression that uses each card once and is worth exactly 24."""
    if len(got) > LONGEST:
        raise ValueError(f"the expression is longer than {LONGEST} characters")
    for c in got:
        if c not in "0123456789+-*/() ":
            raise ValueError(f"{c!r} is not allowed: use only the cards, + - * /, round brackets and spaces")
    for symbol in "+-*/()":
        got = got.replace(symbol, f" {symbol} ")
    tokens = got.split()
    check_cards(cards, tokens)

    top, bottom = read_sum(tokens)
    if tokens:
        raise expected("an operator", tokens)
    if top != 24 * bottom:
        common = gcd(top, bottom) if bottom > 0 else -gcd(top, bottom)
        top, bottom = top // common, bottom // common
        worth = str(top) if bottom == 1 else f"{top}/{bottom}"
        raise ValueError(f"the expression is worth {worth}, not 24")


def check_cards(cards: list[int], tokens: list[str]) -> None:
    dealt = [str(card) for card in cards]
    left = dealt.copy()
    for token in tokens:
        if token in left:
            left.remove(token)
        elif token in dealt:
            raise ValueError(f"{token} is used more often than it was dealt")
        elif token.isdigit():
            raise ValueError(f"{token} is not one of the cards")
    if left:
        raise ValueError(f"the card {left[0]} is not used")


def expected(what: str, tokens: list[str]) -> ValueError:
    if not tokens:
        return ValueError(f"the expression ends where {what} should be")
    return ValueError(f"found '{tokens[0]}' where {what} should be")


def read_sum(tokens: list[str]) -> Fraction:
    """Take a sum off the front of tokens and return its value."""
    a, b = read_product(tokens)
    while tokens and tokens[0] in "+-":
        sign = 1 if tokens.pop(0) == "+" else -1
        c, d = read_product(tokens)
        a, b = a * d + sign * c * b, b * d
    return a, b


def read_product(tokens: list[str]) -> Fraction:
    a, b = read_operand(tokens)
    while tokens and tokens[0] in "*/":
        operator = tokens.pop(0)
        c, d = read_operand(tokens)
        a, b = (a * c, b * d) if operator == "*" else (a * d, b * c)
        if b == 0:
            raise ValueError("the expression divides by zero")
    return a, b


def read_operand(tokens: list[str]) -> Fraction:
    if tokens and tokens[0].isdigit():
        return int(tokens.pop(0)), 1
    if tokens[:1] != ["("]:
        raise expected("a card or an opening bracket", tokens)
    tokens.pop(0)
    value = read_sum(tokens)
    if tokens[:1] != [")"]:
        raise expected("an operator or a closing bracket", tokens)
    tokens.pop(0)
    return value
