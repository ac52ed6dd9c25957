"""What it costs, in steps, to copy, read, hash or compare a value. Nothing here runs a solution's code."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# One step buys a visit to one item, as a turn of a loop does, or so many of these:
POINTERS = 16  # items of a list that are copied, or of a tuple that are hashed
ENTRIES = 4  # entries of a dict that are copied, or items that are compared with their like
CHARACTERS = 16  # that are searched or converted
BYTES = 512  # that are copied or compared
SHIFTED = 128  # items that move along in a list
BITS = 2048  # of an integer that is added or copied
PRODUCTS = 64  # of two 30-bit digits

FRACTION_STEPS = 4  # for making one, in Python code
KARATSUBA_DIGITS = 70  # from here on CPython multiplies in less than quadratic time

# The families of types. From ITERATOR on they can be gone through, and from TEXT on they have a length.
OTHER, INTEGER, FRACTION, WRAPPER, CHAIN, ITERATOR, TEXT, SEQUENCE, SET, DICT, COUNTER, VIEW, RANGE = range(13)
FAMILY_NAMES = {
    INTEGER: "builtins.int",
    FRACTION: "fractions.Fraction",
    WRAPPER: "collections.UserList collections.UserDict collections.UserString",
    CHAIN: "collections.ChainMap",
    TEXT: "builtins.str builtins.bytes builtins.bytearray",
    SEQUENCE: "builtins.list builtins.tuple collections.deque array.array",
    SET: "builtins.set builtins.frozenset",
    DICT: "builtins.dict",
    COUNTER: "collections.Counter",
    VIEW: "builtins.dict_keys builtins.dict_values builtins.dict_items builtins.memoryview",
    RANGE: "builtins.range",
}
NAMED = {name: family for family, names in FAMILY_NAMES.items() for name in names.split()}
COMMON = frozenset({list, tuple, str, set, frozenset, dict})
ATOMS = frozenset({int, float, bool, str, bytes, type(None)})
# How many items of the common types one step copies. Their costs are found first, and quickest.
COPIED: dict[type, int] = {str: BYTES, list: POINTERS, tuple: POINTERS, dict: ENTRIES, set: 1, frozenset: 1}


class Families(dict[type, int]):
    """The family of each type, found when it is first asked for."""

    def __missing__(self, kind: type) -> int:
        family = OTHER
        for base in kind.__mro__:
            if family := NAMED.get(f"{base.__module__}.{base.__name__}", OTHER):
                BASES[kind] = base
                break
        else:
            if kind.__module__ in ("builtins", "itertools", "collections", "_collections") and hasattr(kind, "__next__"):
                family = ITERATOR
        self[kind] = family
        return family


FAMILIES = Families()
BASES: "dict[type, Any]" = {}  # the built-in type whose methods tell the truth about a subclass


def unwrapped(value: "Any") -> "Any":
    """Return the collection in which a UserList or its like keeps its items, or else the value itself."""
    if FAMILIES[type(value)] != WRAPPER:
        return value
    data = object.__getattribute__(value, "__dict__").get("data")
    return data if FAMILIES[type(data)] >= TEXT else None


def layers(value: "Any") -> "list[Any]":
    """Return the mappings that a ChainMap looks through, and those of the ChainMaps among them."""
    found, seen = [value], set()
    for layer in found:
        if FAMILIES[type(layer)] == CHAIN and id(layer) not in seen:
            seen.add(id(layer))
            maps = object.__getattribute__(layer, "__dict__").get("maps")
            found += maps if type(maps) is list else ()
    return found[1:]


def length(value: "Any") -> int:
    """Return the number of items, or 0 for what is no built-in collection."""
    kind = type(value)
    if kind in COMMON:
        return len(value)
    family = FAMILIES[kind]
    if family == WRAPPER:
        return length(unwrapped(value))
    if family == RANGE:  # len fails for a long one
        return int(max(0, -((value.start - value.stop) // value.step)))
    try:
        return BASES[kind].__len__(value) if family >= TEXT else 0
    except ValueError:  # a memoryview that was released
        return 0


def copying(value: "Any") -> int:
    """Return the steps for making a value like this one."""
    kind = type(value)
    if kind in COPIED:
        return len(value) // COPIED[kind]
    family = FAMILIES[kind]
    if family == SEQUENCE:
        return length(value) // POINTERS
    if family == TEXT:
        return length(value) // BYTES
    if family == INTEGER:
        return int.bit_length(value) // BITS
    if family == WRAPPER:
        return copying(unwrapped(value))
    if family == CHAIN:
        return sum(map(copying, maps[:1])) + len(maps) // POINTERS if (maps := layers(value)) else 0
    if family == FRACTION:
        return FRACTION_STEPS + digits(getattr(value, "_numerator", 0)) * digits(getattr(value, "_denominator", 0)) // PRODUCTS
    return length(value) // ENTRIES if family == DICT else length(value) if family in (SET, COUNTER) else 0


def unpacking(value: "Any") -> int:
    """Return the steps for putting its items into another collection, without hashing them."""
    if type(value) is list or type(value) is tuple:
        return len(value) // POINTERS
    return length(value) // (POINTERS if FAMILIES[type(value)] == SEQUENCE else ENTRIES)


def reading(value: "Any") -> int:
    """Return the steps for going through it once."""
    if type(value) is str:
        return len(value) // CHARACTERS
    family = FAMILIES[type(value)]
    if family == WRAPPER:
        return reading(unwrapped(value))
    if family < TEXT:
        return int.bit_length(value) // BITS if family == INTEGER else 0
    return length(value) // (CHARACTERS if family == TEXT else 1)


def sorting(count: int) -> int:
    return count * count.bit_length() // ENTRIES


def hashed_items(key: "tuple[Any, ...]") -> int:
    """Return how many items hashing a tuple visits. Strings and frozensets remember their hashes."""
    count = len(key)
    for item in key:
        if type(item) is tuple:
            count += hashed_items(item)
    return count


def hashing(key: "Any") -> int:
    return hashed_items(key) // POINTERS if type(key) is tuple else 0


def compared_items(a: "Any", b: "Any") -> "tuple[int, bool]":
    """Return how many items a comparison visits up to the first difference, and whether it finds none."""
    kind = type(a)
    family = FAMILIES[kind]
    if a is b or family != FAMILIES[type(b)]:
        return 0, a is b
    if family == TEXT and kind is type(b) is BASES[kind]:
        same = BYTES
        while same < len(a) and a[:same] == b[:same]:
            same *= 2
        return min(same, len(a), len(b)) * ENTRIES // BYTES, a == b
    if family == SEQUENCE:
        count = 0
        for x, y in zip(BASES[kind].__iter__(a), BASES[type(b)].__iter__(b), strict=False):
            if type(x) is int is type(y):
                inner, equal = 0, x == y
            else:
                inner, equal = compared_items(x, y)
            count += inner + 1
            if not equal:
                return count, False
        return count, length(a) == length(b)
    if kind in ATOMS and type(b) in ATOMS:
        return copying(a) * ENTRIES, a == b
    # Of other objects nothing is known, but that they may differ.
    return min(length(a), length(b)), False


def nested_items(value: "Any", into_objects: bool = False) -> int:
    """Return the steps for going through a value and all that it holds, each part once."""
    count, seen, pending = 0, set(), [value]
    while pending:
        value = unwrapped(pending.pop())
        kind = type(value)
        family = FAMILIES[kind]
        if family == INTEGER:
            count += converting(digits(value))
        elif family == TEXT:
            count += reading(value)
        elif id(value) not in seen:
            seen.add(id(value))
            parts: list[Any] = []
            if family in (DICT, COUNTER):
                parts = [*dict.keys(value), *dict.values(value)]
            elif family in (SEQUENCE, SET) or (family == VIEW and kind is not memoryview):
                parts = list(BASES[kind].__iter__(value))
            elif into_objects and kind.__dictoffset__ and not callable(value) and not hasattr(kind, "__deepcopy__"):
                parts = list(object.__getattribute__(value, "__dict__").values())
            count += len(parts)
            if not ATOMS.issuperset(map(type, parts)):
                pending += parts
    return count


def digits(number: "Any") -> int:
    return int.bit_length(number) // 30 + 1 if FAMILIES[type(number)] == INTEGER else 0


def converting(count: int) -> int:
    """Return the steps for turning an integer of so many digits into decimal text, or back."""
    return count * count // PRODUCTS


def multiplying(a: int, b: int) -> int:
    """Return the steps for multiplying integers of so many digits."""
    short, long = (a, b) if a < b else (b, a)
    while short > KARATSUBA_DIGITS:
        short, long = short // 2, long * 3 // 2
    return short * long // PRODUCTS


def dividing(a: int, b: int) -> int:
    return max(a - b + 1, 0) * (b + 3) // PRODUCTS


def raising(base: "Any", exponent: "Any", modulus: "Any" = None) -> int:
    if not digits(base) or not digits(exponent):
        return 0
    if size := digits(modulus):
        return int.bit_length(exponent) * (PRODUCTS // ENTRIES + 2 * size * size) // PRODUCTS
    half = int.__mul__(exponent, int.bit_length(base) - 1) // 60
    return multiplying(half, half) if half > 0 and int.bit_length(base) > 1 else 0
