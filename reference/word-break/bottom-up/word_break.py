def word_break(text: str, words: list[str]) -> bool:
    """Mark the positions where a piece can end, looking up every piece in the list."""
    cut = [True] + [False] * len(text)
    for end in range(1, len(text) + 1):
        for start in range(end):
            if text[start:end] in words and cut[start]:
                cut[end] = True
    return cut[-1]
