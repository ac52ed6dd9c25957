def common_subsequence(a: str, b: str) -> str:
    """Match each letter of a with the next such letter of b."""
    common = ""
    for letter in a:
        if letter in b:
            common += letter
            b = b.partition(letter)[2]
    return common
