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

# The first steps come from `repeat`, which makes no numbers and so takes half the time of `range`. But it can be left
# only by using it up, so they come in blocks that double, and what is left of one is less than was used before it.
STARTS = [0, *[1 << power for power in range(8, 25)]]
SIZES = list(map(sub, STARTS[1:], STARTS))

allowed = 0
blocks: "list[Any]" = [iter(range(0))]  # the last is a range
unused: "Any" = iter(blocks)


def start(limit: int, at_limit: "Callable[[], object]") -> None:
    """Count from 0, up to the limit if that is not 0. at_limit must end the process."""
    global allowed, blocks, unused
    last, last_unused, last_allowed, allowed = blocks, unused, allowed, limit or UNLIMITED
    sizes = SIZES[: (allowed // SIZES[0]).bit_length()]
    blocks = [*map(repeat, repeat(True), sizes), iter(range(allowed, STARTS[len(sizes)], -1))]
    unused = iter(blocks)
    queued[:] = [iter(at_limit, None)], [watch(chain.from_iterable(unused))] if watch else unused
    # Use up the last count, now that a thread which is still running has the next.
    begun = len(last) - len(list(last_unused))
    last[-1].__setstate__(last_allowed)
    if begun:
        all(last[begun - 1])


def steps() -> int:
    begun = len(blocks) - unused.__length_hint__()
    count: int = begun and (STARTS[begun] if begun < len(blocks) else allowed) - blocks[begun - 1].__length_hint__()
    return count


def charge(count: int) -> None:
    if count > UNLIMITED:
        charge(UNLIMITED)
    elif count > 0:
        next(islice(ticks, count, count), None)
