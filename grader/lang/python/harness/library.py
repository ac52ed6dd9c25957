"""Charges for calls of the standard library.

The general rule is that a call goes once through its receiver and its arguments, and makes its result. The tables
hold the exceptions. The library's code is never looked into, so its versions count alike.

A rule is called with the function and then its arguments, and makes the call.
"""

import sys
from _functools import partial  # type: ignore[import-not-found]
from itertools import compress

import sizes
from meter import charge, ticks
from operators import OPERATORS, Edited, consumed, contains, copied, formatted, hashed, shifting
from sizes import FAMILIES, SEQUENCE, TEXT, copying, digits, length, reading, unpacking

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Rule = Callable[..., Any]

INTERPRETED = 4  # how many times dearer an item is where the library is written in Python

Function, Builtin, Module = type(copied), type(len), type(sys)
Method: "Any" = type(FAMILIES.__missing__)
NO_OWNER = (Module, type(None))
BOUND, UNBOUND = (Builtin, type([].__len__)), (type(list.count), type(list.__len__))


def receiver(function: "Any") -> "Any":
    return getattr(function, "__self__", None)


def general(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
    weight = INTERPRETED if type(function) in (Function, Method) else 1
    passed, steps = [], reading(getattr(function, "__self__", None))
    for arg in args:
        if FAMILIES[type(arg)] == sizes.ITERATOR:
            arg = compress(arg, ticks)
        steps += reading(arg)
        passed.append(arg)
    if steps:
        charge(weight * steps)
    return copied(function(*passed, **options))


def consumes(cost: "Callable[[Any], int]", places: slice = slice(None), makes: bool = False) -> "Rule":
    """Return the rule of a function that goes through the arguments at these places, and not through its receiver."""

    def rule(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
        if len(args) == 1 and not options:
            result = function(consumed(args[0], cost))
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
        return function(*passed, **with_key(options))

    return rule


def with_key(options: "dict[str, Any]") -> "dict[str, Any]":
    if "key" in options:
        options["key"] = resolve(options["key"])
    return options


def estimate(cost: "Callable[..., int]", *values: "Any") -> None:
    try:
        steps = cost(*values)
    except (TypeError, ValueError, IndexError):  # the call is wrong too, and says so in its own words
        return
    charge(steps)


def before(cost: "Callable[..., int]") -> "Rule":
    """Return a rule that charges ahead. The cost is a function of the receiver and the arguments."""

    def rule(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
        estimate(cost, receiver(function), *args)
        return function(*args, **with_key(options))

    return rule


def after(cost: "Callable[..., int]") -> "Rule":
    """Return a rule whose cost is a function of the result, which is None after an error, the receiver and the arguments."""

    def rule(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
        result = None
        try:
            result = function(*args, **with_key(options))
            return result
        finally:
            estimate(cost, result, receiver(function), *args)

    return rule


def extreme(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
    if len(args) == 1:
        args = (consumed(args[0], length),)
    return function(*args, **with_key(options))


def fold(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
    """Do sum or math.prod, which make a new total for each item."""
    start = args[1] if len(args) == 2 else options.get("start")
    if function is sum and type(start) in (list, tuple) and len(args) + len(options) == 2:
        for item in compress(args[0], ticks):
            start = copied(start + item)
        return start
    result = function(*[consumed(arg, length) for arg in args[:1]], *args[1:], **options)
    charge(length(args[0]) * copying(result) // 2)
    return result


def sort(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
    result = function(*[consumed(arg) for arg in args], **with_key(options))
    charge(sizes.sorting(length(receiver(function) if result is None else result)))
    return result


def convert(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
    """Do int, which takes quadratic time for decimal text."""
    if args and type(args[0]) is str and len(args[0]) >= sizes.CHARACTERS:
        charge(reading(args[0]) + (0 if args[1:] in ((2,), (8,), (16,)) else sizes.converting(len(args[0]) // 9)))
    return function(*args, **options)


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
            family = FAMILIES[type(arg)]
            steps += min(own, length(arg)) if family == sizes.SET or (copies and family == sizes.DICT) else length(arg)
            passed.append(compress(arg, ticks) if family == sizes.ITERATOR else arg)
        charge(steps)
        return function(*passed, **options)

    return rule


def searched(found: "Any", name: str, items: "Any", start: "Any" = None, end: "Any" = None) -> int:
    """Return the steps for a search between start and end, which stops where it has found something."""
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


def table(rules: "dict[str, Rule | None]") -> "dict[str, Rule | None]":
    """Give each name its rule. A word that ends in a dot is the module of the names after it."""
    named = {}
    for words, rule in rules.items():
        module = ""
        for word in words.split():
            if word[-1] == ".":
                module = word
            else:
                named[module + word] = rule
    return named


FIRST, SECOND = slice(1), slice(1, 2)
makes = after(lambda result, owner, first=None, *_: 0 if result is owner or result is first else copying(result))

# These take constant or logarithmic time, whatever they are given.
FREE_BUILTINS = """len range enumerate reversed iter next isinstance issubclass type id callable bool ord chr slice object super
    hasattr setattr delattr vars dir locals globals property classmethod staticmethod memoryview open breakpoint aiter anext"""
FREE_METHODS = "append appendleft popleft popitem items keys values bit_length is_integer"

# These modules hand values on without looking into them, or look at their caller's frame. The names below are exceptions.
FREE_MODULES = frozenset(
    """abc asyncio atexit bdb bisect cProfile concurrent contextlib contextvars dataclasses dis doctest enum faulthandler functools
    gc heapq importlib frozen_importlib frozen_importlib_external inspect itertools logging lsprof math cmath multiprocessing
    operator pdb profile queue resource runpy sched signal sys thread threading time timeit trace traceback tracemalloc types
    typing unittest warnings py_warnings weakref weakrefset annotationlib code argparse""".split()
)

FUNCTIONS = table(
    {
        f"builtins. {FREE_BUILTINS} collections. namedtuple ChainMap copy. replace": None,
        "builtins. list tuple collections. deque itertools. product permutations combinations combinations_with_replacement": (
            consumes(unpacking)
        ),
        "builtins. set frozenset collections. Counter OrderedDict heapq. heapify math. fsum dist sumprod": consumes(length),
        "builtins. dict": consumes(lambda value: copying(value) if type(value) is dict else length(value)),
        "builtins. bytes": consumes(reading, FIRST),  # the system hands out zeros for nothing
        "builtins. bytearray": consumes(reading, FIRST, makes=True),
        "builtins. abs input copy. copy operator. neg invert concat getitem": makes,
        "builtins. min max": extreme,
        "builtins. sum math. prod": fold,
        "builtins. sorted": sort,
        "builtins. int": convert,
        "builtins. zip itertools. zip_longest": transpose,
        "builtins. str repr ascii format print json. dumps dump pprint. pformat pprint pp": write_out,
        "builtins. hash": before(lambda _, key: copying(key) if type(key) is int else sizes.hashing(key)),
        "builtins. pow": before(lambda _, *args: sizes.raising(*args)),
        "builtins. divmod": before(lambda _, a, b: sizes.dividing(digits(a), digits(b))),
        "builtins. any all itertools. islice compress groupby": lazy(0),
        "builtins. filter itertools. filterfalse dropwhile functools. reduce": lazy(1, calls=0),
        "builtins. map itertools. starmap takewhile": lazy(None, calls=0),
        "itertools. accumulate": lazy(None, calls=1),
        "operator. indexOf countOf": lazy(0),
        "operator. contains": lambda _, container, item: contains(item, container),
        "heapq. nsmallest nlargest": consumes(length, SECOND),
        "bisect. insort insort_left insort_right": before(lambda _, items, *rest: shifting(items, length(items) // 2)),
        "copy. deepcopy dataclasses. asdict astuple": before(lambda _, value, *rest: 2 * sizes.nested_items(value, True)),
        "pickle. dumps dump marshal. dumps": before(lambda _, value, *rest: sizes.nested_items(value, True) // sizes.ENTRIES),
        "math. factorial perm": before(lambda _, *args: choosing(*args)),
        "math. comb": before(lambda _, n, k: choosing(n, min(k, n - k)) if type(n) is int is type(k) else 0),
        "math. gcd lcm": before(lambda _, a=0, b=0, *rest: digits(a) * digits(b) // sizes.PRODUCTS + len(rest)),
        "math. isqrt": before(lambda _, n: sizes.dividing(digits(n), digits(n) // 2)),
    }
)
FUNCTIONS |= {f"operator.{name}": lambda _, a, b, apply=apply: apply(a, b) for name, apply in OPERATORS.items()}

METHODS = table(
    {
        f"{FREE_METHODS} send throw choice elements new_child cache_info cache_clear": None,
        "get add discard setdefault move_to_end": before(lambda _, key, *rest: sizes.hashing(key)),
        "startswith endswith write": before(lambda _, text, *rest: copying(text)),
        "copy __copy__ strip lstrip rstrip removeprefix removesuffix sample getvalue read readline group": makes,
        "clear reverse": before(lambda items: unpacking(items) if FAMILIES[type(items)] != TEXT else reading(items)),
        "extend extendleft fromlist frombytes": consumes(unpacking),
        "join": consumes(unpacking, makes=True),
        "update subtract symmetric_difference_update __init__": consumes(length),
        "fromkeys": consumes(length, FIRST),
        "intersection intersection_update difference_update isdisjoint issubset issuperset": set_method(copies=False),
        "difference": set_method(copies=True),
        "sort": sort,
        "most_common": before(lambda counts, n=None: sizes.sorting(length(counts)) if n is None else length(counts)),
        "pop": before(lambda items, index=-1, *rest: shifting(items, hashed(index))),
        "insert": before(lambda items, index, _: shifting(items, index)),
        "remove": remove,
        "rotate": before(lambda items, n=1: shifting(items, n % (length(items) or 1)) if type(n) is int else 0),
        "choices": after(lambda result, _, items, *weights: length(result) + sum(map(length, weights))),
        "format": write_out,
        "format_map": makes,
        "__contains__": before(lambda items, _: reading(items) if FAMILIES[type(items)] in (SEQUENCE, TEXT) else 0),
        "__add__ __mul__ __or__": makes,
    }
)
METHODS |= {name: search(name) for name in ("index", "rindex", "find", "rfind", "count")}
for name in ("match", "fullmatch", "search", "findall", "finditer", "sub", "subn", "split"):
    FUNCTIONS[f"re.{name}"] = matching(name)

# The solution's modules are taken out of this, since they count their own steps.
modules = set(sys.stdlib_module_names)
function_rules: "dict[tuple[Any, str], Rule | None]" = {}
method_rules: "dict[tuple[Any, str], Rule | None]" = {}


def find_rule(module: object, name: str, is_method: bool) -> "Rule | None":
    package = module.partition(".")[0] if type(module) is str else ""
    if package not in modules:
        return None
    package = package.lstrip("_")
    if f"{package}.{name}" in FUNCTIONS and (not is_method or package == "re"):
        return FUNCTIONS[f"{package}.{name}"]
    if package in FREE_MODULES:
        return None
    default = None if name[:1] == "_" else general
    if "." in name:  # a method that was taken from its class gets its receiver as an argument
        return None if METHODS.get(name.rpartition(".")[2], default) is None else default
    return METHODS.get(name, default) if is_method else default


def bind_first(descriptor: "Any", /, *args: "Any", **options: "Any") -> "Any":
    """Call a method that was taken from its class, as in `map(str.lower, words)`."""
    if args and args[0] is not None and issubclass(type(args[0]), descriptor.__objclass__):
        return resolve(descriptor.__get__(args[0]))(*args[1:], **options)
    return descriptor(*args, **options)


def resolve(function: "Any") -> "Any":
    """Return what to call in place of a function: itself, unless it is the library's and has a rule."""
    kind = type(function)
    key: tuple[Any, str]
    if kind in BOUND and (owner := type(function.__self__)) not in NO_OWNER:
        key = owner, function.__name__
        if key not in method_rules:
            # A class of the solution's may have inherited the method.
            method_rules[key] = find_rule("builtins" if FAMILIES[owner] >= TEXT else owner.__module__, key[1], True)
        rule = method_rules[key]
    elif kind is Method and type(function.__func__) is Function:
        key = function.__module__, function.__name__
        if key not in method_rules:
            method_rules[key] = find_rule(*key, True)
        rule = method_rules[key]
    elif kind is Function or kind is Builtin or issubclass(kind, type):
        key = getattr(function, "__module__", None), function.__qualname__
        if key not in function_rules:
            is_error = isinstance(function, type) and issubclass(function, BaseException)
            function_rules[key] = None if is_error or "<locals>" in key[1] else find_rule(*key, False)
        rule = function_rules[key]
    elif kind is partial:
        return partial(resolve(function.func), *function.args, **function.keywords)
    else:
        rule = bind_first if kind in UNBOUND else None
    return Method(rule, function) if rule else function
