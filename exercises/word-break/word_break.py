def word_break(text: str, words: list[str]) -> bool:
    """Report whether text can be cut into pieces that are all in words. Each
    word can be used any number of times.
    """
    raise NotImplementedError
