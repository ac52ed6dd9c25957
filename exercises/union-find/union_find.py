class Sets:
    """Keeps items in sets that can be joined."""

    def __init__(self, n: int) -> None:
        """Put each of the items from 0 to n - 1 in a set of its own."""
        raise NotImplementedError

    def union(self, a: int, b: int) -> bool:
        """Join the sets of a and b, and return whether those were two."""
        raise NotImplementedError

    def connected(self, a: int, b: int) -> bool:
        """Return whether a and b are in the same set."""
        raise NotImplementedError

    def count(self) -> int:
        """Return how many sets there are."""
        raise NotImplementedError
