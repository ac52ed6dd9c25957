class Cache:
    """Leave a key in its place when its value is replaced."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.values: dict[str, int] = {}
        self.keys: list[str] = []  # the longest unused first

    def put(self, key: str, value: int) -> None:
        """Store value under key, and forget a key if there are then too many."""
        if key not in self.values:
            self.use(key)
        self.values[key] = value
        if len(self.keys) > self.limit:
            del self.values[self.keys.pop(0)]

    def get(self, key: str) -> int:
        """Return the value of key. Raise KeyError if the cache does not hold it."""
        if key not in self.values:
            raise KeyError(key)
        self.use(key)
        return self.values[key]

    def __len__(self) -> int:
        return len(self.values)

    def use(self, key: str) -> None:
        """Move key to the end of the keys, or add it there."""
        if key in self.keys:
            self.keys.remove(key)
        self.keys.append(key)
