Cell = tuple[int, int]


def shortest_path(maze: list[list[int]]) -> list[list[int]]:
    """Spread distances out from the exit, then walk downhill from the start."""
    free = {(r, c) for r, row in enumerate(maze) for c, wall in enumerate(row) if not wall}
    waves = []
    wave = {(len(maze) - 1, len(maze[0]) - 1)} & free
    while (0, 0) not in wave:
        if not wave:
            raise ValueError("the maze has no path")
        waves.append(wave)
        free -= wave
        wave = {other for cell in wave for other in around(cell) if other in free}

    path = [(0, 0)]
    for wave in reversed(waves):
        path.append(max(around(path[-1]) & wave))
    return [list(cell) for cell in path]


def around(cell: Cell) -> set[Cell]:
    r, c = cell
    return {(r - 1, c), (r, c - 1), (r + 1, c), (r, c + 1)}
