class Cache:
    """Keeps its keys in a list, the latest last."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.order: list[int] = []
        self.values: dict[int, int] = {}

    def use(self, key: int) -> None:
        if key in self.order:
            self.order.remove(key)
        self.order.append(key)

    def put(self, key: int, value: int) -> None:
        self.values[key] = value
        self.use(key)
        if len(self.order) > self.limit:
            del self.values[self.order.pop(0)]

    def get(self, key: int) -> int:
        value = self.values[key]
        self.use(key)
        return value

    def size(self) -> int:
        return len(self.order)
