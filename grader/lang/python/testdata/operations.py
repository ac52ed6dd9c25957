"""The values for operations.txt. The test adds the list `operations`, with a function for each line."""

import collections
import functools
import json
import random
import re
import sys
import time
import types
from collections.abc import Callable, Iterator

for module in [
    "array",
    "base64",
    "bisect",
    "copy",
    "csv",
    "fractions",
    "hashlib",
    "heapq",
    "io",
    "itertools",
    "math",
    "operator",
    "pickle",
]:
    globals()[module] = __import__(module)
for module in ["statistics", "string", "struct", "textwrap", "typing"]:
    globals()[module] = __import__(module)

operations: list[Callable[[], None]] = []


class Bag:
    def __init__(self, items: list[int]) -> None:
        self.items = items

    def __iter__(self) -> Iterator[int]:
        return iter(self.items)


@functools.cache
def cached(_key: object) -> None:
    pass


@functools.cache
def values(n: int) -> dict[str, object]:
    xs, rng = list(range(n)), random.Random(1)
    text, medium = "ab cd\nef" * (4 * n), rng.getrandbits(4 * n)
    return {
        "n": n,
        "xs": xs,
        "ys": list(range(n)),
        "heap": xs[:],
        "row": tuple(xs),
        "by_row": {tuple(xs): 1},
        "zeros": [0] * n,
        "small": [7] * n,
        "shuffled": rng.sample(xs, n),
        "pairs": [(x, x) for x in xs],
        "grid": [[x] * 10 for x in xs[::10]],
        "grid_copy": [[x] * 10 for x in xs[::10]],
        "few_lists": [[x] * 40 for x in xs[::100]],
        "few_rows": [(x,) * 40 for x in xs[::100]],
        "few_sets": [set(xs[x : x + 100]) for x in xs[::100]],
        "few_counters": [collections.Counter(xs[x : x + 100]) for x in xs[::100]],
        "user_list": collections.UserList(xs),
        "user_dict": collections.UserDict(dict.fromkeys(xs)),
        "user_text": collections.UserString(text),
        "chain": collections.ChainMap(*({x: x} for x in xs)),
        "box": types.SimpleNamespace(items=xs[:], row=tuple(xs), numbers=set(xs)),
        "numbers": set(xs),
        "others": set(xs),
        "table": {x: x for x in xs},
        "table_copy": {x: x for x in xs},
        "ordered": collections.OrderedDict.fromkeys(xs),
        "counter": collections.Counter(xs),
        "queue": collections.deque(xs),
        "text": text,
        "text_copy": (text + " ")[:-1],
        "short_text": text[:n],
        "letters": "ab" * n,
        "words": ["ab"] * n,
        "data": text.encode(),
        "decimal": "7" * n,
        "listing": json.dumps(xs),
        "pattern": re.compile("cd"),
        "big": rng.getrandbits(30 * n),
        "other_big": rng.getrandbits(30 * n),
        "medium": medium,
        "other_medium": rng.getrandbits(4 * n),
        "square": medium * medium,
    }


def f(n: int) -> int:
    """Choose the size -n, or do an operation."""
    if n < 0:
        globals().update(values(-n))
    else:
        operations[n]()
    return 0


def measure(index: int, size: int) -> float:
    """Return the least CPU time that the operation took."""
    f(-size)
    operation, times, turns = operations[index], list[float](), 1
    while len(times) < 3:
        start = time.process_time()
        for _ in range(turns):
            operation()
        if (spent := time.process_time() - start) > max(2e-4, 10 * time.get_clock_info("process_time").resolution):
            times.append(spent / turns)
        else:
            turns *= 4
    return min(times)


def main() -> None:
    """For each operation's index on standard input, print how its time grows between the two sizes."""
    for line in sys.stdin:
        print(measure(int(line), int(sys.argv[2])) / measure(int(line), int(sys.argv[1])), flush=True)
