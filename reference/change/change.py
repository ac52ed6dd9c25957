def change(coins: list[int], total: int) -> list[int]:
    """Return the fewest coins that add up to total, solving smaller amounts first."""
    # No answer has more than total coins, so this count means "cannot be paid".
    impossible = total + 1
    fewest = [0] + [impossible] * total  # how many coins each amount needs
    last = [0] * (total + 1)  # one coin of that best answer
    for amount in range(1, total + 1):
        for coin in coins:
            if coin <= amount and fewest[amount - coin] + 1 < fewest[amount]:
                fewest[amount] = fewest[amount - coin] + 1
                last[amount] = coin
    if fewest[total] == impossible:
        raise ValueError("the total cannot be paid")

    used = []
    while total > 0:
        used.append(last[total])
        total -= last[total]
    return used
