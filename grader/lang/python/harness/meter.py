"""The step count.

A step is one item drawn from `ticks`. That is an iterator written in C, so a step runs no
Python code, is safe in threads and cannot fail at the recursion limit.
"""

from itertools import chain, islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

UNLIMITED = 1 << 62

queued: "list[Iterator[Any]]" = []  # what ticks goes on to, last first
ticks: "Iterator[Any]" = chain.from_iterable(iter(queued.pop, None))
allowed = 0
budget: "Any" = iter(range(0))
watch: "Callable[[Any], Iterator[Any]]" = iter  # a tracer may put itself in between


def start(limit: int, at_limit: "Callable[[], object]") -> None:
    """Count from 0, up to the limit if that is not 0. at_limit must end the process."""
    global allowed, budget
    last, last_allowed, allowed = budget, allowed, limit or UNLIMITED
    budget = iter(range(allowed, 0, -1))
    queued[:] = iter(at_limit, None), watch(budget)
    last.__setstate__(last_allowed)  # uses it up, now that a thread which is still running has the next


def steps() -> int:
    left: int = budget.__length_hint__()
    return allowed - left


def charge(count: int) -> None:
    if count > UNLIMITED:
        charge(UNLIMITED)
    elif count > 0:
        next(islice(ticks, count, count), None)
