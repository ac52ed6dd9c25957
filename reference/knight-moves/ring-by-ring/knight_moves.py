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
    """Grow the set of reached squares by one move at a time."""
    start, target = find(board, "K"), find(board, "T")
    seen, ring, moves = {start}, {start}, 0
    while ring:
        if target in ring:
            return moves
        ring = {square for here in ring for square in landings(board, here)} - seen
        seen |= ring
        moves += 1
    return -1


if __name__ == "__main__":
    main()
