from collections import deque


def islands(grid: list[list[int]]) -> int:
    """Explore each island breadth first, with a set of the squares seen so far."""
    seen: set[tuple[int, int]] = set()

    def is_new(r: int, c: int) -> bool:
        return 0 <= r < len(grid) and 0 <= c < len(grid[r]) and grid[r][c] == 1 and (r, c) not in seen

    count = 0
    for row in range(len(grid)):
        for column in range(len(grid[row])):
            if is_new(row, column):
                count += 1
            queue = deque([(row, column)])
            while queue:
                r, c = queue.popleft()
                if is_new(r, c):
                    seen.add((r, c))
                    for dr, dc in (-1, 0), (1, 0), (0, -1), (0, 1):
                        queue.append((r + dr, c + dc))
    return count
