"""The calls of the standard library that do not follow the general rule, and what they cost."""

import rules
import sizes
from calls import FREE_MODULES, FUNCTIONS, METHODS
from operators import COMPARISONS, OPERATORS, contains, hashed, shifting
from rules import after, before, choosing, consumes, lazy, made
from sizes import FAMILIES, SEQUENCE, TEXT, copying, digits, length, reading, unpacking

TYPE_CHECKING = False
if TYPE_CHECKING:
    from calls import Rule


def table(groups: "dict[str, Rule | None]") -> "dict[str, Rule | None]":
    """Give each name its rule. A word that ends in a dot is the module of the names after it."""
    named = {}
    for words, rule in groups.items():
        module = ""
        for word in words.split():
            if word[-1] == ".":
                module = word
            else:
                named[module + word] = rule
    return named


FIRST, SECOND = slice(1), slice(1, 2)

# These take constant or logarithmic time, whatever they are given.
FREE_BUILTINS = """len range enumerate reversed iter next isinstance issubclass type id callable bool ord chr slice object super
    hasattr setattr delattr vars dir locals globals property classmethod staticmethod memoryview open breakpoint aiter anext"""
FREE_METHODS = "append appendleft popleft popitem items keys values bit_length is_integer"

# These modules hand values on without looking into them, or look at their caller's frame. The names below are exceptions.
FREE_MODULES.update(
    """abc asyncio atexit bdb bisect cProfile concurrent contextlib contextvars dataclasses dis doctest enum faulthandler functools
    gc heapq importlib frozen_importlib frozen_importlib_external inspect itertools logging lsprof math cmath multiprocessing
    operator pdb profile queue resource runpy sched signal sys thread threading time timeit trace traceback tracemalloc types
    typing unittest warnings py_warnings weakref weakrefset annotationlib code argparse""".split()
)

FUNCTIONS |= table(
    {
        f"builtins. {FREE_BUILTINS} collections. namedtuple ChainMap copy. replace": None,
        "builtins. list tuple collections. deque itertools. product permutations combinations combinations_with_replacement": (
            consumes(unpacking)
        ),
        "builtins. set frozenset collections. Counter OrderedDict heapq. heapify math. fsum dist sumprod": consumes(length),
        "builtins. dict": consumes(lambda value: copying(value) if type(value) is dict else length(value)),
        "builtins. bytes": consumes(reading, FIRST),  # the system hands out zeros for nothing
        "builtins. bytearray": consumes(reading, FIRST, makes=True),
        "builtins. abs copy. copy operator. neg pos invert concat getitem": made,
        "builtins. min max": rules.extreme,
        "builtins. sum math. prod": rules.fold,
        "builtins. sorted": rules.sort,
        "builtins. input": rules.read_line,
        "builtins. int": rules.convert,
        "builtins. zip itertools. zip_longest": rules.transpose,
        "builtins. str repr ascii format print json. dumps dump pprint. pformat pprint pp": rules.write_out,
        "builtins. hash": before(lambda _, key: copying(key) if type(key) is int else sizes.hashing(key)),
        "builtins. pow": before(lambda _, *args: sizes.raising(*args)),
        "builtins. divmod": before(lambda _, a, b: sizes.dividing(digits(a), digits(b))),
        "builtins. any all itertools. islice compress groupby": lazy(0),
        "builtins. filter itertools. filterfalse dropwhile functools. reduce": lazy(1, calls=0),
        "builtins. map itertools. starmap takewhile": lazy(None, calls=0),
        "itertools. accumulate": rules.accumulate,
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

METHODS |= table(
    {
        f"{FREE_METHODS} send throw choice elements cache_info cache_clear": None,
        "get add discard setdefault move_to_end": before(lambda _, key, *rest: sizes.hashing(key)),
        "startswith endswith write": before(lambda _, text, *rest: copying(text)),
        "copy __copy__ strip lstrip rstrip removeprefix removesuffix sample getvalue read readline group": made,
        "clear reverse": before(lambda items: unpacking(items) if FAMILIES[type(items)] != TEXT else reading(items)),
        "extend extendleft fromlist frombytes": consumes(unpacking),
        "join": consumes(unpacking, makes=True),
        "update subtract symmetric_difference_update __init__": consumes(length),
        "fromkeys": consumes(length, FIRST),
        "intersection intersection_update difference_update isdisjoint issubset issuperset": rules.set_method(copies=False),
        "difference": rules.set_method(copies=True),
        "sort": rules.sort,
        "most_common": before(lambda counts, n=None: sizes.sorting(length(counts)) if n is None else length(counts)),
        "pop": before(lambda items, index=-1, *rest: shifting(items, hashed(index))),
        "insert": before(lambda items, index, _: shifting(items, index)),
        "remove": rules.remove,
        "rotate": before(lambda items, n=1: shifting(items, n % (length(items) or 1)) if type(n) is int else 0),
        "choices": after(lambda result, _, items, *weights: length(result) + sum(map(length, weights))),
        "format": rules.write_out,
        "format_map": made,
        "__contains__": before(lambda items, _: reading(items) if FAMILIES[type(items)] in (SEQUENCE, TEXT) else 0),
        "new_child": after(lambda result, *_: len(sizes.layers(result)) // sizes.POINTERS),
    }
)
METHODS |= {f"__{name.rstrip('_')}__": rules.operator_method(name) for name in OPERATORS if name not in COMPARISONS}
METHODS |= {name: rules.search(name) for name in ("index", "rindex", "find", "rfind", "count")}
for name in ("match", "fullmatch", "search", "findall", "finditer", "sub", "subn", "split"):
    FUNCTIONS[f"re.{name}"] = rules.matching(name)
