"""Python's operators, charged for the size of their operands. Rewritten code calls these."""

import _operator as operator
from itertools import compress

import sizes
from meter import charge, ticks
from sizes import COMMON, COPIED, COUNTER, DICT, FAMILIES, INTEGER, ITERATOR, SEQUENCE, SET, TEXT, VIEW, copying, digits, length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Binary = Callable[[Any, Any], Any]

SMALL_BITS = 200  # arithmetic on less than this costs no step
VALUES = type(vars().values())


def copied(value: "Any") -> "Any":
    """Charge for a value that has just been made: a slice, a sum or a union. Memory bounds how long that took."""
    kind = type(value)
    if kind is list:
        if len(value) < sizes.POINTERS:
            return value
    elif kind is int:
        if value.bit_length() < sizes.BITS:
            return value
    elif kind is float or (kind in COPIED and len(value) < COPIED[kind]):
        return value
    charge(copying(value))
    return value


def hashed(key: "Any") -> "Any":
    if type(key) is tuple:
        count = len(key)
        for item in key:
            if type(item) is tuple:
                count += sizes.hashed_items(item)
        if count >= sizes.POINTERS:
            charge(count // sizes.POINTERS)
    return key


def consumed(value: "Any", cost: "Callable[[Any], int]" = sizes.unpacking) -> "Any":
    """Charge for going through a collection, or make an iterator charge for each item as it is drawn."""
    if type(value) not in COMMON and FAMILIES[type(value)] == ITERATOR:
        return compress(value, ticks)
    if steps := cost(value):
        charge(steps)
    return value


def is_own_iterable(value: "Any") -> bool:
    """Report whether a class has an __iter__ in Python, which may hand out an iterator that counts nothing."""
    return FAMILIES[type(value)] in (sizes.OTHER, sizes.CHAIN) and type(getattr(type(value), "__iter__", None)) is type(copied)


def visited(value: "Any") -> "Any":
    """Charge a step for each item, where the value is used for nothing but its items."""
    return compress(value, ticks) if type(value) not in COMMON and is_own_iterable(value) else consumed(value, length)


def formatted(value: "Any") -> "Any":
    """Charge for writing a value out."""
    kind = type(value)
    if kind is str:
        return value if len(value) < sizes.BYTES else copied(value)
    if kind is float or (kind is int and value.bit_length() < SMALL_BITS):
        return value
    charge(sizes.nested_items(value))
    return value


def contains(item: "Any", container: "Any") -> bool:
    """Do `item in container`."""
    kind = type(container)
    if kind is dict or kind is set or kind is frozenset:
        return (hashed(item) if type(item) is tuple else item) in container
    if kind is list:  # compress draws one tick for each item that it lets through
        return item in compress(container, ticks)
    family, base = FAMILIES[kind], sizes.BASES.get(kind)
    if family == sizes.WRAPPER and base and kind.__contains__ is base.__contains__:
        return contains(sizes.unwrapped(item) if base.__name__ == "UserString" else item, container.data)
    if family == sizes.CHAIN:
        charge(len(sizes.layers(container)) // sizes.ENTRIES)
    if family == ITERATOR or issubclass(kind, VALUES) or (kind is range and type(item) not in (int, bool)):
        return item in compress(container, ticks)
    if family < TEXT and is_own_iterable(container) and not hasattr(kind, "__contains__"):
        return item in compress(container, ticks)
    if family == SEQUENCE and base and kind.__contains__ is base.__contains__:
        return item in compress(base.__iter__(container), ticks)
    found = hashed(item) in container
    if family == TEXT and kind is base and len(container) >= sizes.CHARACTERS:
        charge((container.find(item) if found else len(container)) // sizes.CHARACTERS)
    return found


def comparison(apply: "Binary") -> "Binary":
    equality = apply in (operator.eq, operator.ne)

    def compare(a: "Any", b: "Any") -> "Any":
        kind = type(a)
        if kind is int or kind is float or (kind is str and len(a) < sizes.BYTES):
            return apply(a, b)
        result = apply(a, b)
        family = FAMILIES[kind]
        if family == sizes.WRAPPER:
            a, b = sizes.unwrapped(a), sizes.unwrapped(b)
            family = FAMILIES[type(a)]
        if family == sizes.FRACTION:
            charge(copying(a))
        elif family < TEXT or family == sizes.RANGE or (equality and length(a) != length(b)):
            pass
        elif family in (TEXT, SEQUENCE):
            charge(sizes.compared_items(a, b)[0] // sizes.ENTRIES)
        else:  # where a set or a dict was found to differ cannot be told
            whole = result is (apply is not operator.ne)
            charge(min(length(a), length(b)) // (1 if whole else sizes.POINTERS))
        return result

    return compare


def as_set(value: "Any") -> bool:
    return type(value) is set or FAMILIES[type(value)] in (SET, VIEW)


def operand_steps(name: str, a: "Any", b: "Any") -> int:
    """Return the steps for what an operator does beside making its result."""
    family = FAMILIES[type(a)]
    if family == INTEGER:
        if name.endswith("pow"):
            return sizes.raising(a, b)
        if name.endswith(("div", "mod")):
            return sizes.dividing(digits(a), digits(b))
        return sizes.multiplying(digits(a), digits(b)) if name.endswith("mul") else 0
    if family == TEXT:
        return sizes.nested_items(b) if name.endswith("mod") else 0
    if family == COUNTER:
        return length(a) + length(b)
    if family not in (SET, VIEW):
        return length(b) if family == DICT else 0
    if ("and" in name and as_set(b)) or (name == "isub" and type(a) is type(b) is set):
        return min(length(a), length(b))
    if name == "sub" and family == FAMILIES[type(b)] == SET:
        return length(a)
    return length(b) + (0 if name[0] == "i" and type(a) is set else length(a))


def arithmetic(name: str) -> "Binary":
    apply = getattr(operator, name)
    grows = name.endswith(("pow", "lshift"))  # small operands may give a huge result

    def calculate(a: "Any", b: "Any") -> "Any":
        kind = type(a)
        if kind is int is type(b):
            if a.bit_length() + (a.bit_length() * b if grows else b.bit_length()) < SMALL_BITS:
                return apply(a, b)
        elif kind is float or type(b) is float:
            return apply(a, b)
        charge(operand_steps(name, a, b))
        if name == "iadd" and FAMILIES[kind] == SEQUENCE:
            b = appended(a, b)
        result = apply(a, b)
        if (result is not a or name == "imul") and not as_set(result):
            copied(result)
        return result

    return calculate


def appended(a: "Any", b: "Any") -> "Any":
    """Charge for `a += b`, and return b. The caller does the rest, so that a string still grows in place."""
    kind = type(a)
    if kind is int is type(b) and a.bit_length() + b.bit_length() < sizes.BITS:
        return b
    if kind is list:
        return consumed(b)
    family = FAMILIES[kind]
    in_place = family in (TEXT, sizes.WRAPPER) or (family == SEQUENCE and not issubclass(kind, tuple))
    charge(copying(b) + (0 if in_place else copying(a)))
    return b


def concatenated(a: "Any", b: "Any") -> "Any":
    """Charge for `a = a + b`, and return b."""
    if type(a) is not str:
        copied(a)
    return copied(b)


def shifting(items: "Any", index: "Any") -> int:
    """Return the steps for closing or opening a gap at the index."""
    items = sizes.unwrapped(items)
    if FAMILIES[type(items)] not in (SEQUENCE, TEXT) or type(index) is not int:
        return 0
    count = length(items)
    behind = min(-index, count) if index < 0 else max(count - index, 0)
    if hasattr(type(items), "popleft"):  # a deque turns the shorter way round
        return min(behind, count - behind) // sizes.POINTERS
    return behind // (sizes.BYTES if FAMILIES[type(items)] == TEXT else sizes.SHIFTED)


class Edited:
    """Stands for a collection in `del items[i]` and `items[i:j] = others`."""

    def __init__(self, items: "Any") -> None:
        self.items = items

    def __getitem__(self, place: "Any") -> "Any":
        return copied(self.items[place])

    def __setitem__(self, place: "Any", others: "Any") -> None:
        before = length(self.items)
        self.items[place] = consumed(others) if type(self.items) is list else copied(others)
        self.charge_gap(place, before)

    def __delitem__(self, place: "Any") -> None:
        before = length(self.items)
        del self.items[hashed(place)]
        self.charge_gap(place, before)

    def charge_gap(self, place: "Any", before: int) -> None:
        if removed := before - length(self.items):
            start = (place.start or 0) if type(place) is slice else place
            start = start + before if type(start) is int and start < 0 else start
            charge(shifting(self.items, start) + removed // sizes.POINTERS)


ARITHMETIC = "add sub mul truediv floordiv mod pow lshift rshift xor and_ or_".split()
COMPARISONS = "eq ne lt le gt ge".split()
# By their names in the module operator.
OPERATORS = {name: comparison(getattr(operator, name)) for name in COMPARISONS}
OPERATORS |= {name: arithmetic(name) for plain in ARITHMETIC for name in (plain, "i" + plain.rstrip("_"))}
