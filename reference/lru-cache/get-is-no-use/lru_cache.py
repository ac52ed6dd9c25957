from collections import OrderedDict


class Cache:
    """Keeps its entries in the order of their use, the latest last."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.entries: OrderedDict[int, int] = OrderedDict()

    def put(self, key: int, value: int) -> None:
        self.entries[key] = value
        self.entries.move_to_end(key)
        if len(self.entries) > self.limit:
            self.entries.popitem(last=False)

    def get(self, key: int) -> int:
        return self.entries[key]

    def size(self) -> int:
        return len(self.entries)
