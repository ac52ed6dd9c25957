Square = tuple[int, int]

JUMPS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]


def main() -> None:
    rows = int(input().split()[0])
    board = [input() for _ in range(rows)]
    print(fewest_moves(board))


def find(board: list[str], letter: str) -> Square:
    """Return the square that shows letter."""
    return next((row, line.index(letter)) for row, line in enumerate(board) if letter in line)


def landings(board: list[str], square: Square) -> list[Square]:
    """Return the squares that the knight reaches in one move."""
    row, column = square
    found = []
    for down, right in JUMPS:
        r, c = row + down, column + right
        if 0 <= r < len(board) and 0 <= c < len(board[r]) and board[r][c] != "#":
            found.append((r, c))
    return found


def fewest_moves(board: list[str]) -> int:
    """Try every route that does not come back to one of its own squares."""
    start, target = find(board, "K"), find(board, "T")
    lengths: set[int] = set()
    on_route: set[Square] = set()

    def walk(here: Square) -> None:
        if here == target:
            lengths.add(len(on_route))
            return
        on_route.add(here)
        for square in landings(board, here):
            if square not in on_route:
                walk(square)
        on_route.remove(here)

    walk(start)
    return min(lengths, default=-1)


if __name__ == "__main__":
    main()
