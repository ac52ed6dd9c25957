"""Stands in for what a program under plain Python would get from the module site, or from outside the sandbox."""

import _sitebuiltins
import _thread
import builtins
import sys

import chance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

THREAD_STACK = 8 << 20  # or each thread's would be as large as the main one's


class NoDebugger(Exception):
    """The solution has called breakpoint."""


def before_import(name: str) -> None:
    if name == "random":
        chance.before_random()
    elif name == "multiprocessing.pool":
        # A ThreadPool asks for a lock between processes, which takes shared memory. There is only one process.
        sys.modules["multiprocessing.context"].BaseContext.Lock = lambda _: _thread.allocate_lock()


def with_room_for_a_stack(start: "Any") -> "Any":
    """Keep a thread's stack from counting as memory before it is used."""

    def start_thread(*args: "Any", **options: "Any") -> "Any":
        import resource

        _thread.stack_size(size := _thread.stack_size() or THREAD_STACK)
        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(resource.RLIMIT_DATA, (min(soft + size, hard), hard))
        return start(*args, **options)

    return start_thread


def install_display() -> None:
    """Give a notebook the function that Jupyter does. What that shows is not printed."""
    vars(builtins).update(display=lambda *_values, **_options: None)


def ignore_prompts() -> None:
    read = builtins.input

    def unprompted(_prompt: object = "", /) -> str:
        return read()

    unprompted.__module__, unprompted.__qualname__ = "builtins", "input"  # by which it is charged
    builtins.input = unprompted


def reopen_streams() -> None:
    """Make the standard streams as Python does when it starts. The old ones remember what their descriptors held."""
    newline = None if sys.platform == "win32" else "\n"
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        mode, buffering, errors = "w" if descriptor else "r", -1, "surrogateescape"
        if name == "stderr":
            buffering, errors = 1, "backslashreplace"
        stream = open(descriptor, mode, buffering, errors=errors, newline=newline, closefd=False)
        stream.buffer.raw.name = f"<{name}>"  # type: ignore[attr-defined]
        vars(sys).update({name: stream, f"__{name}__": stream})


def refuse_debugger(*_args: object, **_options: object) -> None:
    raise NoDebugger


def install() -> None:
    sys.breakpointhook = refuse_debugger
    vars(builtins).update(
        exit=_sitebuiltins.Quitter("exit", "Ctrl-D"),
        quit=_sitebuiltins.Quitter("quit", "Ctrl-D"),
        help=_sitebuiltins._Helper(),
    )
    _thread.stack_size(THREAD_STACK)
    if sys.platform == "linux":
        for name in vars(_thread).keys() & {"start_new_thread", "start_joinable_thread"}:
            setattr(_thread, name, with_room_for_a_stack(getattr(_thread, name)))
    if sys.platform == "win32":
        # The C stack is short there, and the wrapper that functools has in Python takes none of it.
        import _functools

        del _functools._lru_cache_wrapper
