def main() -> None:
    rows = int(input().split()[0])
    board = [input() for _ in range(rows)]
    print(fewest_moves(board))


def fewest_moves(board: list[str]) -> int:
    """Return the fewest moves from K to T, or -1 if there is no way."""
    raise NotImplementedError


if __name__ == "__main__":
    main()
