class Cache:
    """Note the time of each key's last use, and search for the oldest."""

    def __init__(self, limit: int) -> None:
        self.limit, self.clock = limit, 0
        self.entries: dict[str, tuple[int, int]] = {}  # the time of the last use, and the value

    def put(self, key: str, value: int) -> None:
        self.clock += 1
        self.entries[key] = self.clock, value
        if len(self.entries) > self.limit:
            del self.entries[min(self.entries, key=lambda other: self.entries[other])]

    def get(self, key: str) -> int:
        _, value = self.entries[key]
        self.put(key, value)
        return value

    def __len__(self) -> int:
        return len(self.entries)
