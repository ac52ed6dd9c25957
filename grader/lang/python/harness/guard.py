"""Keeps a solution from the usual ways of reaching the step count. Its own frames and code are open to it."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HARNESS = "<etude>"  # the file name of the harness's code
REFUSED = ("os.exec", "gc.get_objects", "gc.get_referrers", "gc.get_referents", "ctypes.")
# The attributes that lead from a frame or a function to variables.
INTERNALS = ("f_locals", "f_globals", "__globals__", "__closure__")
Frame, Function = type(sys._getframe()), type(lambda: 0)


class Hidden(dict[str, object]):
    """The variables of the harness, of which code that walks the stack sees none."""

    def __missing__(self, _name: str) -> object:
        raise PermissionError("a solution may not inspect etude's own variables")


def inspected(value: "Any") -> "Any":
    """Return a value whose INTERNALS the solution is about to read, or a stand-in if it is the harness's."""
    code = value.f_code if type(value) is Frame else value.__code__ if type(value) is Function else None
    if code and code.co_filename == HARNESS:
        return type("Hidden", (), {name: Hidden(__name__="etude") for name in INTERNALS})
    return value


def install() -> None:
    refused, frame_at, harness = REFUSED, sys._getframe, HARNESS

    def hook(event: str, _args: object) -> None:
        if event.startswith(refused) and frame_at(1).f_code.co_filename != harness:
            raise PermissionError(f"a solution may not use {event}")

    sys.addaudithook(hook)
