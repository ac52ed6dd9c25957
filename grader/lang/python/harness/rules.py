"""The ways in which a call of the standard library is charged. The module library says which function has which."""

import sys
from _io import TextIOWrapper
from itertools import compress

import sizes
from calls import resolve
from meter import charge, ticks
from operators import OPERATORS, Edited, as_set, consumed, copied, formatted, hashed, is_own_iterable, operand_steps, visited
from sizes import COMMON, FAMILIES, SEQUENCE, TEXT, copying, length, reading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from calls import Rule


def receiver(function: "Any") -> "Any":
    return getattr(function, "__self__", None)


def consumes(cost: "Callable[[Any], int]", places: slice = slice(None), makes: bool = False) -> "Rule":
    """Return the rule of a function that goes through the arguments at these places, and not through its receiver."""

    def rule(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
        if len(args) == 1 and not options:
            items = args[0]
            if type(items) in COMMON:
                if steps := cost(items):
                    charge(steps)
                result = function(items)
            elif FAMILIES[type(items)] == sizes.ITERATOR:
                result = function(compress(items, ticks))
            else:
                charge(cost(items))
                result = function(items)
                if is_own_iterable(items):
                    charge(length(result))
        else:
            passed = list(args)
            passed[places] = [consumed(arg, cost) for arg in args[places]]
            result = function(*passed, **with_key(options))
        return copied(result) if makes else result

    return rule


def lazy(place: "int | None", calls: "int | None" = None) -> "Rule":
    """Return the rule of a function that may stop early, or skip, in one argument, and calls another."""

    def rule(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
        passed = list(args)
        if place is not None and place < len(args) and FAMILIES[type(args[place])] >= sizes.ITERATOR:
            passed[place] = compress(args[place], ticks)
        if calls is not None and calls < len(args):
            passed[calls] = resolve(args[calls])
        return function(*passed, **with_key(options)) if options else function(*passed)

    return rule


def with_key(options: "dict[str, Any]") -> "dict[str, Any]":
    if "key" in options:
        options["key"] = resolve(options["key"])
    return options


def estimate(cost: "Callable[..., int]", values: "tuple[Any, ...]") -> None:
    try:
        steps = cost(*values)
    except (TypeError, ValueError, IndexError):  # the call is wrong too, and says so in its own words
        return
    if steps:
        charge(steps)


def before(cost: "Callable[..., int]") -> "Rule":
    """Return a rule that charges ahead. The cost is a function of the receiver and the arguments."""

    def rule(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
        estimate(cost, (getattr(function, "__self__", None),) + args)
        return function(*args, **with_key(options)) if options else function(*args)

    return rule


def after(cost: "Callable[..., int]") -> "Rule":
    """Return a rule whose cost is a function of the result, which is None after an error, the receiver and the arguments."""

    def rule(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
        result = None
        try:
            result = function(*args, **with_key(options)) if options else function(*args)
            return result
        finally:
            estimate(cost, (result, getattr(function, "__self__", None)) + args)

    return rule


made = after(lambda result, owner, first=None, *_: 0 if result is owner or result is first else copying(result))


def extreme(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
    if len(args) == 1:
        args = (visited(args[0]),)
    return function(*args, **with_key(options)) if options else function(*args)


def fold(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
    """Do sum or math.prod, which make a new total for each item."""
    start = args[1] if len(args) == 2 else options.get("start")
    # Numbers have sums of their own in C, and text is refused.
    plain = FAMILIES[type(start)] in (sizes.INTEGER, TEXT) or type(start) in (float, complex, type(None))
    if not plain and len(args) + len(options) == 2 and args:
        apply = OPERATORS["add" if function is sum else "mul"]
        for item in compress(args[0], ticks):
            start = apply(start, item)
        return start
    result = function(*map(visited, args[:1]), *args[1:], **options)
    charge(length(args[0]) * copying(result) // 2)
    return result


def accumulate(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
    """Do itertools.accumulate, which adds unless it is given a function."""
    if len(args) > 2 or (len(args) == 2 and "func" in options):
        return function(*args, **options)
    apply = args[1] if len(args) == 2 else options.pop("func", None)
    return function(*args[:1], func=OPERATORS["add"] if apply is None else resolve(apply), **options)


def operator_method(name: str) -> "Rule":
    """Return the rule of an operator that is called as a method, as in `reduce(set.__sub__, sets)`."""

    def cost(result: "Any", a: "Any", b: "Any") -> int:
        made = (b if name == "iadd" else None) if result is a else result
        return operand_steps(name, a, b) + (0 if as_set(made) else copying(made))

    return after(cost)


def sort(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
    result = function(*[consumed(arg) for arg in args], **with_key(options))
    charge(sizes.sorting(length(receiver(function) if result is None else result)))
    return result


def convert(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
    """Do int, which takes quadratic time for decimal text."""
    if args and type(args[0]) is str and len(args[0]) >= sizes.CHARACTERS:
        charge(reading(args[0]) + (0 if args[1:] in ((2,), (8,), (16,)) else sizes.converting(len(args[0]) // 9)))
    return function(*args, **options) if options else function(*args)


def read_line(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
    """Do input. Without a prompt that is readline, less a system call for each line to see if it comes from a terminal."""
    if not args and not options and type(sys.stdin) is type(sys.stdout) is type(sys.stderr) is TextIOWrapper:
        try:
            sys.stdout.flush()
        except (OSError, ValueError):  # which input passes over too
            pass
        if not (line := sys.stdin.readline()):
            raise EOFError("EOF when reading a line")
        line = line.removesuffix("\n")
        return line if len(line) < sizes.BYTES else copied(line)
    return made(function, *args, **options)


def write_out(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
    for value in (*args, *options.values()) if options else args:
        formatted(value)
    return function(*args, **options)


def transpose(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
    """Do zip, each of whose items is as long as it has arguments."""
    passed = list(args)
    for place in range(sizes.ENTRIES - 1, len(args), sizes.ENTRIES):
        if FAMILIES[type(args[place])] >= sizes.ITERATOR:
            passed[place] = compress(args[place], ticks)
    return function(*passed, **options)


def set_method(copies: bool) -> "Rule":
    """Return the rule of a set's method that goes through the smaller of two sets, and through all of anything else."""

    def rule(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
        own = length(receiver(function))
        passed, steps = [], own if copies else 0
        for arg in args:
            family = SEQUENCE if type(arg) is list else FAMILIES[type(arg)]
            steps += min(own, length(arg)) if family == sizes.SET or (copies and family == sizes.DICT) else length(arg)
            passed.append(compress(arg, ticks) if family == sizes.ITERATOR else arg)
        charge(steps)
        return function(*passed, **options)

    return rule


def searched(found: "Any", name: str, items: "Any", start: "Any" = None, end: "Any" = None) -> int:
    """Return the steps for a search between start and end, which stops where it has found something."""
    items = sizes.unwrapped(items)
    if FAMILIES[type(items)] not in (TEXT, SEQUENCE) or not sizes.ATOMS.issuperset((type(start), type(end))):
        return 0
    start, end, _ = slice(start, end).indices(length(items))
    if name != "count" and type(found) is int and found >= 0:
        start, end = (found, end) if name[0] == "r" else (start, found + 1)
    return int(end - start) // (sizes.CHARACTERS if FAMILIES[type(items)] == TEXT else 1)


def search(name: str) -> "Rule":
    return after(lambda found, items, _, *bounds: searched(found, name, items, *bounds))


def remove(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
    items = receiver(function)
    if type(items) is set and len(args) == 1 and not options:
        return function(hashed(args[0]))
    if FAMILIES[type(items)] != SEQUENCE or type(items).__module__ not in ("builtins", "collections") or len(args) != 1:
        charge(0 if FAMILIES[type(items)] == sizes.SET else reading(items))
        return function(*map(hashed, args), **options)
    # The method does not tell where the item was, so its search is made here.
    rest = iter(items)
    if args[0] not in compress(rest, ticks):
        return type(items)().remove(*args)
    del Edited(items)[len(items) - rest.__length_hint__() - 1]


def matching(name: str) -> "Rule":
    """Return the rule of a regular expression's function or method. Backtracking cannot be seen."""

    def cost(found: "Any", pattern: "Any", *args: "Any") -> int:
        is_method = hasattr(pattern, "pattern")
        pattern, args = (pattern, args) if is_method else (args[0], args[1:])
        text, *rest = args[name.startswith("sub") :]
        bounds = rest if is_method and name not in ("sub", "subn", "split") else []
        start, end, _ = slice(*[*bounds, None, None][:2]).indices(length(text))
        if type(found).__name__ == "Match":
            end = found.end()
        elif name == "match" or (name == "search" and str(getattr(pattern, "pattern", pattern)).startswith(("^", r"\A"))):
            end = start
        return int(end - start) // sizes.ENTRIES + copying(found)

    return after(cost)


def choosing(n: "Any", k: "Any" = None) -> int:
    """Return the steps for a product of k numbers up to n."""
    if type(n) is not int or type(k) not in (int, type(None)):
        return 0
    half = (n if k is None else k if 0 <= k <= n else 0) * n.bit_length() // 60
    return sizes.multiplying(half, half)
