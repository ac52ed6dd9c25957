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


def fewest_moves(board: list[str]) -> int:
    """Visit the squares nearest first, so that each is reached by a shortest route."""
    start, target = find(board, "K"), find(board, "T")
    moves = {start: 0}
    queue = deque([start])
    while queue:
        row, column = queue.popleft()
        for down, right in JUMPS:
            r, c = row + down, column + right
            if 0 <= r < len(board) and 0 <= c < len(board[r]) and board[r][c] != "#" and (r, c) not in moves:
                moves[r, c] = moves[row, column] + 1
                queue.append((r, c))
    return moves.get(target, -1)


if __name__ == "__main__":
    main()
