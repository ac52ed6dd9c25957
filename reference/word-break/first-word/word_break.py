def word_break(text: str, words: list[str]) -> bool:
    """Follow only the first word in the list that fits."""
    for word in words:
        if text.startswith(word):
            return word_break(text[len(word) :], words)
    return not text
