def permutations(digits: list[int], length: int) -> list[int]:
    """Make all the numbers one digit longer in each round."""
    texts = [""]
    for _ in range(length):
        texts = [text + d for d in map(str, digits) for text in texts if d not in text]
    return [int(text) for text in texts]
