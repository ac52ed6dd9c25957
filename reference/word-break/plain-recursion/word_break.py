def word_break(text: str, words: list[str]) -> bool:
    """Try every way to cut the text."""
    return not text or any(text.startswith(word) and word_break(text[len(word) :], words) for word in words)
