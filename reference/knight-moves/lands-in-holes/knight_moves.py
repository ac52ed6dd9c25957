from collections import deque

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
        if 0 <= r < len(board) and 0 <= c < len(board[r]):
            found.append((r, c))
    return found


def fewest_moves(board: list[str]) -> int:
    """Search as if there were no holes."""
    start, target = find(board, "K"), find(board, "T")
    moves = {start: 0}
    queue = deque([start])
    while queue:
        here = queue.popleft()
        for square in landings(board, here):
            if square not in moves:
                moves[square] = moves[here] + 1
                queue.append(square)
    return moves.get(target, -1)


if __name__ == "__main__":
    main()
