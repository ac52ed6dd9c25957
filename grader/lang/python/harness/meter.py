"""The step count."""

from itertools import chain, repeat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

CHUNK = 1024
UNLIMITED = 1 << 62


class Meter:
    """Counts what is drawn from `ticks`.

    That is one iterator written in C, so a step runs no Python code and the
    count cannot be set back through it. Its items are handed out in chunks.
    """

    def __init__(self, at_limit: "Callable[[], None]") -> None:
        self.at_limit = at_limit
        self.limit = UNLIMITED
        self.issued = 0
        self.chunk = repeat(True, 0)
        self.ticks: Iterator[bool] = chain.from_iterable(iter(self.refill, None))

    def refill(self) -> "repeat[bool]":
        size = min(CHUNK, self.limit - self.issued)
        if size <= 0:
            self.at_limit()
        self.issued += size
        self.chunk = repeat(True, size)
        return self.chunk

    def steps(self) -> int:
        return self.issued - self.chunk.__length_hint__()

    def start(self, limit: int) -> None:
        """Count from 0, up to the limit if that is not 0."""
        all(self.chunk)
        self.limit = limit or UNLIMITED
        self.issued = 0
