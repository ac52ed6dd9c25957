class Sets:
    """Keeps each set as a tree, which is known by its root."""

    def __init__(self, n: int) -> None:
        self.parents = list(range(n))
        self.roots = n

    def root(self, item: int) -> int:
        while self.parents[item] != item:
            item = self.parents[item]
        return item

    def union(self, a: int, b: int) -> bool:
        """Hang the tree of a under that of b."""
        a, b = self.root(a), self.root(b)
        if a == b:
            return False
        self.parents[a] = b
        self.roots -= 1
        return True

    def connected(self, a: int, b: int) -> bool:
        return self.root(a) == self.root(b)

    def count(self) -> int:
        return self.roots
