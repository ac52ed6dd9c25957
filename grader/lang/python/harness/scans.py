"""Library calls that scan, charged by the length scanned."""

from _collections import deque  # type: ignore[import-not-found]
from itertools import compress, islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

METHODS = ("index", "count", "remove", "find", "__contains__")
SEQUENCES: "tuple[Any, ...]" = (list, tuple, deque, type({}.values()))
SCANNED: "tuple[Any, ...]" = (str, *SEQUENCES)
SEARCHES = {kind.__contains__ for kind in (list, tuple, deque)}
BUILT_IN: set[type] = {type("".count), type(str.count), type("".__add__), type(str.__add__)}

ticks: "Iterator[bool]" = iter(())


def charge(steps: int) -> None:
    next(islice(ticks, steps, steps), None)


def contains(item: "Any", container: "Any") -> bool:
    """Do `item in container`."""
    kind = type(container)
    if kind is list:  # compress draws one tick for each item that it lets through
        return item in compress(container, ticks)
    if kind is dict or kind is set:
        return item in container
    if kind is str and type(item) is str:
        index = container.find(item)
        charge(index + 1 or len(container))
        return bool(index >= 0)
    if isinstance(container, SEQUENCES) and getattr(kind, "__contains__", list.__contains__) in SEARCHES:
        return item in compress(container, ticks)
    return item in container


def method(found: "Any") -> "Any":
    """Return an attribute named in METHODS, made to charge if it is a sequence's own."""
    if type(found) not in BUILT_IN:
        return found

    def charged(*args: "Any", **options: "Any") -> "Any":
        owner: Any = getattr(found, "__self__", args[0] if args else None)
        if not isinstance(owner, SCANNED):
            return found(*args, **options)
        scanned = len(owner)
        try:
            result = found(*args, **options)
            if found.__name__ in ("index", "find") and result >= 0:
                start = args[1] if len(args) > 1 and hasattr(found, "__self__") else 0
                scanned = result + 1 - max(0, start or 0)
            return result
        finally:
            charge(scanned)

    return charged


def reducer(function: "Callable[..., Any]") -> "Callable[..., Any]":
    """Make sum, min or max charge. A generator counts its own turns."""

    def charged(*args: "Any", **options: "Any") -> "Any":
        if (len(args) == 1 or (function is sum and args)) and hasattr(args[0], "__len__"):
            charge(len(args[0]))
        return function(*args, **options)

    charged.__name__ = charged.__qualname__ = function.__name__
    return charged
