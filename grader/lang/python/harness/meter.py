"""The step count.

A step is one item drawn from `ticks`. That is an iterator written in C, so a step runs no
Python code, is safe in threads and cannot fail at the recursion limit.
"""

from _operator import sub
from itertools import chain, islice, repeat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

UNLIMITED = 1 << 62

queued: "list[Iterable[Iterator[Any]]]" = []  # what ticks goes on to, last first
ticks: "Iterator[Any]" = chain.from_iterable(chain.from_iterable(iter(queued.pop, None)))
watch: "Callable[[Any], Iterator[Any]] | None" = None  # a tracer may put itself in between

# The steps come from `repeat`, which takes half the time of `range` since it makes no numbers. To leave one
# it must be used up, so they are in blocks that double: what is left of one is never more than was used before it.
blocks: "list[Any]" = []
edges = [0]  # the count at each block's start, and last the limit
unused: "Any" = iter(blocks)


def start(limit: int, at_limit: "Callable[[], object]") -> None:
    """Count from 0, up to the limit if that is not 0. at_limit must end the process."""
    global blocks, edges, unused
    last, last_unused, limit = blocks, unused, limit or UNLIMITED
    edges = [0, *[1 << power for power in range(8, (limit - 1).bit_length())], limit]
    blocks = list(map(repeat, repeat(True), map(sub, edges[1:], edges)))
    unused = iter(blocks)
    queued[:] = [iter(at_limit, None)], [watch(chain.from_iterable(unused))] if watch else unused
    # Use up the last count, now that a thread which is still running has the next.
    if begun := len(last) - len(list(last_unused)):
        all(last[begun - 1])


def steps() -> int:
    begun = len(blocks) - unused.__length_hint__()
    count: int = begun and edges[begun] - blocks[begun - 1].__length_hint__()
    return count


def left() -> int:
    return edges[-1] - steps()


def charge(count: int) -> None:
    if count > UNLIMITED:
        charge(UNLIMITED)
    elif count > 0:
        next(islice(ticks, count, count), None)
