"""A generator's random source that replays choices, so that etude can shrink an input."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from random import Random
    from typing import Any

FLOATS = 1 << 53  # as many as random() has
WIDEST = 1 << 63  # a wider choice is neither listed nor reported


def replaying(seeded: "Random", listed: "Any", report: "Callable[[int, int], None]") -> "Random":
    """Return a source that makes the listed choices and then those of seeded, and reports each with its bound."""
    import random

    rest = iter(listed)

    def below(bound: int, draw: "Callable[[], int]") -> int:
        if not 0 < bound < WIDEST:
            return draw()
        choice = next(rest, None)
        choice = draw() if choice is None else min(choice % (1 << 64), bound - 1)
        report(choice, bound)
        return choice

    source: Any = seeded

    class Replay(random.Random):
        def _randbelow(self, bound: int) -> int:
            return below(bound, lambda: source._randbelow(bound))

        def getrandbits(self, bits: int, /) -> int:
            return below(1 << bits, lambda: seeded.getrandbits(bits))

        def random(self) -> float:
            return below(FLOATS, lambda: int(seeded.random() * FLOATS)) / FLOATS

    return Replay(0)
