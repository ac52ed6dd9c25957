def game24(cards: list[int]) -> str:
    """Return an expression worth exactly 24, such as "(6 - 1) * 3 + 9".

    It uses each of the four cards once. Raise ValueError if there is none.
    """
    raise NotImplementedError
