memo: dict[int, bool] = {}


def word_break(text: str, words: list[str]) -> bool:
    """Use one memo for every text."""

    def breaks(start: int) -> bool:
        """Report whether the text from position start on can be cut into words."""
        if start == len(text):
            return True
        if start not in memo:
            memo[start] = any(text.startswith(word, start) and breaks(start + len(word)) for word in words)
        return memo[start]

    return breaks(0)
