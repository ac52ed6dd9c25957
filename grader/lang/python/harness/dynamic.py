"""The rules for the built-ins that run text or look up names: eval, exec, compile and getattr."""

import sys

import calls
import guard
import meter
from instrument import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Text that has none of these words is plain arithmetic, the usual thing to evaluate, which is not worth rewriting.
COSTLY_WORDS = {"for", "while", "def", "lambda", "in", "import", *dir(list), *dir(str), *dir(set)}
COSTLY_WORDS |= {name.removeprefix("builtins.") for name, rule in calls.FUNCTIONS.items() if rule}
SEPARATORS = str.maketrans(dict.fromkeys("()[]{}.,:;=+-*/%<>|&^~@", " "))
COMPILING = 2  # steps for each character
FUTURE_FLAGS = 0x1000000  # of `from __future__ import annotations`, which such text inherits


def evaluate(run: "Any", /, *args: "Any", **options: "Any") -> "Any":
    """The rule for eval and exec."""
    if not args:
        return run(**options)
    caller, (source, *scopes) = sys._getframe(1), args
    while caller.f_back and caller.f_code.co_filename == guard.HARNESS:  # as in list(map(eval, texts))
        caller = caller.f_back
    if options.keys() <= {"closure"} and not (scopes and scopes[0] is not None):
        scopes = [caller.f_globals, scopes[1] if len(scopes) > 1 and scopes[1] is not None else caller.f_locals, *scopes[2:]]
    if type(source) is str:
        meter.charge(COMPILING * len(source))
        if not COSTLY_WORDS.isdisjoint(source.translate(SEPARATORS).split()):
            source = source.lstrip(" \t") if run is eval else source
            source = counted(source, "<string>", run.__name__, caller.f_code.co_flags & FUTURE_FLAGS)
    return run(source, *scopes, **options)


def compile_counted(run: "Any", /, *args: "Any", **options: "Any") -> "Any":
    """The rule for compile."""
    if len(args) != 3 or options or type(args[0]) is not str:
        return run(*args, **options)
    meter.charge(COMPILING * len(args[0]))
    return counted(*args)


def get_attribute(run: "Any", /, *args: "Any", **options: "Any") -> "Any":
    """The rule for getattr."""
    if len(args) > 1 and type(args[1]) is str and args[1] in guard.INTERNALS:
        args = (guard.inspected(args[0]), *args[1:])
    return run(*args, **options)


calls.FUNCTIONS |= {"builtins.eval": evaluate, "builtins.exec": evaluate}
calls.FUNCTIONS |= {"builtins.compile": compile_counted, "builtins.getattr": get_attribute}
