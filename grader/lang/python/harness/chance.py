"""Makes all that Python leaves to chance follow from a seed."""

import os
import sys
from _functools import partial  # type: ignore[import-not-found]
from _weakref import ref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_NUMBERED = 50_000  # objects at a time, since each takes memory

seed = 0
draws = 0
hashes: "dict[int, tuple[int, object]]" = {}  # by the ids of living objects
numbered = 0


def start(new_seed: int) -> None:
    global seed, draws, numbered
    seed, draws, numbered = new_seed % (1 << 64), 0, 0
    if "random" in sys.modules:
        sys.modules["random"].seed()


def urandom(size: int, /) -> bytes:
    global draws
    import _random

    draws += 1
    source = _random.Random()
    source.seed(seed << 64 | draws)
    return source.getrandbits(8 * size).to_bytes(size, "little")


def before_random() -> None:
    """Replace the class that the module random builds on, and asks for a seed where none is given."""
    import _random

    class Random(_random.Random):
        def seed(self, a: object = None, /) -> None:
            super().seed(int.from_bytes(urandom(16), "little") if a is None else a)

    vars(_random).update(Random=Random)


def without_addresses(kind: "Any") -> "Any":
    """Decorate a class, so that the order of its objects in a set does not depend on where they lie in memory."""

    def __hash__(self: "Any") -> int:
        global numbered
        if known := hashes.get(id(self)):
            return known[0]
        inherited = super(kind, self).__hash__  # a subclass may have further bases
        if getattr(inherited, "__objclass__", None) is not object or numbered < 0:
            return int(inherited())
        numbered = numbered + 1 if len(hashes) < MAX_NUMBERED else -1
        return hashes.setdefault(id(self), (hash((seed, numbered)), ref(self, partial(hashes.pop, id(self)))))[0]

    if type(kind) is type and kind.__bases__ == (object,) and "__hash__" not in vars(kind) and kind.__weakrefoffset__:
        type.__setattr__(kind, "__hash__", __hash__)
    return kind


def install() -> None:
    os.urandom = urandom
    if hasattr(os, "getrandom"):
        os.getrandom = lambda size, flags=0: urandom(size)
