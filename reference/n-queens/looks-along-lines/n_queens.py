def n_queens(board: list[str]) -> int:
    """Keep the queens on a grid, and look along each line from a square."""
    n = len(board)
    queens = [[False] * n for _ in range(n)]

    def attacked(row: int, column: int) -> bool:
        for side in 0, -1, 1:
            r, c = row - 1, column + side
            while r >= 0 and 0 <= c < n:
                if queens[r][c]:
                    return True
                r, c = r - 1, c + side
        return False

    def ways(row: int) -> int:
        if row == n:
            return 1
        count = 0
        for column in range(n):
            if not attacked(row, column) and board[row][column] == ".":
                queens[row][column] = True
                count += ways(row + 1)
                queens[row][column] = False
        return count

    return ways(0)
