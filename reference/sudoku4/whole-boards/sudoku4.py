from itertools import permutations, product

Board = list[list[int]]


def sudoku4(board: Board) -> list[Board]:
    """Put together every order of the digits that fits each row's givens, and check only full boards."""
    orders = [
        [list(row) for row in permutations(range(1, 5)) if all(given[c] in (0, row[c]) for c in range(4))] for given in board
    ]
    return [list(full) for full in product(*orders) if valid(list(full))]


def valid(full: Board) -> bool:
    columns = [[row[c] for row in full] for c in range(4)]
    boxes = [full[r][c : c + 2] + full[r + 1][c : c + 2] for r in (0, 2) for c in (0, 2)]
    return all(len(set(group)) == 4 for group in columns + boxes)
