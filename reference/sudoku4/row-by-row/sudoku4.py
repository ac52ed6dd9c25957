from itertools import permutations


def sudoku4(board: list[list[int]]) -> list[list[list[int]]]:
    """Extend every partial solution by a whole row in each round."""
    partial: list[list[list[int]]] = [[]]
    for given in board:
        rows = [list(row) for row in permutations(range(1, 5)) if all(given[c] in (0, row[c]) for c in range(4))]
        partial = [[*top, row] for top in partial for row in rows if fits(top, row)]
    return partial


def fits(above: list[list[int]], row: list[int]) -> bool:
    if len(above) % 2 == 1 and set(above[-1][:2]) & set(row[:2]):
        return False
    return all(other[c] != row[c] for other in above for c in range(4))
