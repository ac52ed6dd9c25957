def word_break(text: str, words: list[str]) -> bool:
    """Cut off the shortest word that fits, again and again."""
    while text:
        fitting = [word for word in words if text.startswith(word)]
        if not fitting:
            return False
        text = text.removeprefix(min(fitting, key=len))
    return True
