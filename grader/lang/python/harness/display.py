"""Writes values out for a trace, without calling any of the solution's methods."""

from itertools import islice

import packages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

PLAIN = {int, float, str, bytes, bool, range, type(None)}
BRACKETS: dict[type, str] = {tuple: "(%s)", set: "{%s}", frozenset: "frozenset({%s})"}


def joined(items: "Iterable[Any]", depth: int, room: int, pairs: bool = False) -> str:
    texts = []
    for item in items:
        if room < 0:
            break
        texts.append(": ".join([describe(part, depth, room) for part in item]) if pairs else describe(item, depth, room))
        room -= len(texts[-1]) + 2
    return ", ".join(texts)


def describe(value: "Any", depth: int = 0, room: int = 1 << 30) -> str:
    """Write a value out. The text is right for as many characters as there is room."""
    kind = type(value)
    if kind in PLAIN:
        return repr(value[: room + 1] if kind is str else value)
    if depth > 24:  # it may hold itself
        return f"<{id(value):x}>"
    if isinstance(value, dict):
        if len(value) < room and PLAIN.issuperset(map(type, [*dict.keys(value), *dict.values(value)])):
            return dict.__repr__(value)
        return "{" + joined(dict.items(value), depth + 4, room, pairs=True) + "}"
    if kind.__module__ in ("builtins", "collections") and hasattr(kind, "__len__"):
        if len(value) < room and PLAIN.issuperset(map(type, value)):
            return repr(value)
        return BRACKETS.get(kind, "[%s]") % (joined(value, depth + 4, room) + "," * (kind is tuple and len(value) == 1))
    if isinstance(value, tuple):
        return describe(tuple(islice(value, room)), depth, room)
    if kind.__module__ in ("fractions", "decimal"):
        return str(value)
    if packages.is_array(value):
        return describe(value.tolist(), depth, room)
    if callable(value) and hasattr(value, "__name__"):
        return str(value.__name__)
    fields = getattr(value, "__dict__", None)
    if fields is None:  # nothing shows its state, so it equals only itself
        return f"<{kind.__name__} {id(value):x}>"
    return f"{kind.__name__}({joined(fields.values(), depth + 5, room)})"


def brief(value: object, room: int) -> str:
    """Write the start of a value out. It ends in … if there is more."""
    text = describe(value, 0, room)
    return text if len(text) <= room else text[: room - 1] + "…"
