class Cache:
    """Holds the values of the keys that were used most recently."""

    def __init__(self, limit: int) -> None:
        """Make an empty cache for up to limit keys."""
        raise NotImplementedError

    def put(self, key: int, value: int) -> None:
        """Store a value, and forget the least recently used key if there is no room."""
        raise NotImplementedError

    def get(self, key: int) -> int:
        """Return the value of a key, or raise KeyError if the cache does not hold it."""
        raise NotImplementedError

    def size(self) -> int:
        """Return how many keys the cache holds."""
        raise NotImplementedError
