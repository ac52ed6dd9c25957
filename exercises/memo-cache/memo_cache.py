class Cache:
    """Holds the values of the keys that were used most recently."""

    def __init__(self, limit: int) -> None:
        """Make an empty cache that may hold limit keys."""
        raise NotImplementedError

    def put(self, key: str, value: int) -> None:
        """Store value under key.

        If the key is new and the cache is full, forget the key that has gone
        unused for the longest time.
        """
        raise NotImplementedError

    def get(self, key: str) -> int:
        """Return the value of key. Raise KeyError if the cache does not hold it."""
        raise NotImplementedError

    def __len__(self) -> int:
        """Return how many keys the cache holds."""
        raise NotImplementedError
