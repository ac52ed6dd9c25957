from collections import deque


class Cache:
    """Notes every use in a queue, and counts each key's notes there.

    So one call may be long, but all of them together are not.
    """

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.uses: deque[int] = deque()
        self.notes: dict[int, int] = {}
        self.values: dict[int, int] = {}

    def use(self, key: int) -> None:
        self.uses.append(key)
        self.notes[key] = self.notes.get(key, 0) + 1

    def put(self, key: int, value: int) -> None:
        self.values[key] = value
        self.use(key)
        while len(self.values) > self.limit:
            oldest = self.uses.popleft()
            self.notes[oldest] -= 1
            if self.notes[oldest] == 0:
                del self.values[oldest]

    def get(self, key: int) -> int:
        value = self.values[key]
        self.use(key)
        return value

    def size(self) -> int:
        return len(self.values)
