"""Loads a solution and answers etude's requests, as package run describes."""

import _thread
import os
import sys

import forker
import guard
import instrument
import scans
import tracing
import unit
import wire
from meter import Meter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

RECURSION_LIMIT = 50_000
MAX_FRAMES = 4
NO_INPUT = "there is nothing on standard input: this exercise passes its input as arguments"


class Unbuilt(Exception):
    """The file lacks what the exercise asks for. The arguments are why, and a line or 0."""


def accepts(function: "Any", count: int) -> bool:
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    code = getattr(function, "__code__", None)
    if code is None or hasattr(function, "__self__"):
        return callable(function)
    required = code.co_argcount - len(function.__defaults__ or ())
    return bool(required <= count and (count <= code.co_argcount or code.co_flags & 0x04))


def tell(error: BaseException) -> str:
    try:
        return f"{type(error).__name__}: {error}"[:1000].removesuffix(": ")
    except Exception:  # its __str__ is the solution's own code
        return type(error).__name__


class Server:
    def __init__(self, channel: wire.Channel) -> None:
        self.channel = channel
        self.meter = Meter(lambda: self.quit(b"S"))
        scans.ticks = self.meter.ticks
        self.builtins = instrument.counting_builtins()
        request = channel.receive()
        self.limit, self.test = request.integer(), request.string()
        self.job = request.texts()
        self.structs = {name: fields.split() for name, fields in request.texts().items()}
        self.file = self.job["file"]
        self.loading = False

    def quit(self, tag: bytes, payload: bytes = b"") -> "NoReturn":
        self.channel.send(tag, self.meter.steps(), payload)
        os._exit(0)

    def serve(self) -> "NoReturn":
        try:
            {"function": self.function, "program": self.program, "tests": self.tests}[self.job["kind"]]()
        except MemoryError:
            self.quit(b"M")
        except wire.Unsendable as error:
            self.quit(error.args[0])
        except BaseException as error:
            self.quit(b"F", wire.encode(self.fault(error)))

    def fault(self, error: BaseException) -> list[object]:
        """Return the cause, text and places of a lang.Fault."""
        sys.setrecursionlimit(RECURSION_LIMIT)
        if isinstance(error, Unbuilt):
            return ["build", error.args[0], [[self.file, line, 0] for line in error.args[1:] if line]]
        kind, text = "crash", tell(error)
        if isinstance(error, SyntaxError) and error.filename == self.file:
            return ["build", f"{type(error).__name__}: {error.msg}", [[self.file, error.lineno or 1, error.offset or 0]]]
        if isinstance(error, NotImplementedError):
            kind = "todo"
        elif isinstance(error, ImportError) and self.loading:
            kind = "build"
            text += "; only Python's standard library can be imported" if isinstance(error, ModuleNotFoundError) else ""
        elif isinstance(error, RecursionError):
            kind, text = "stack", "RecursionError: the calls never reach a base case"
        elif isinstance(error, IndexError):
            kind = "range"
        elif isinstance(error, KeyError):
            kind = "key"
        elif isinstance(error, ZeroDivisionError):
            kind = "zero"
        elif "NoneType" in text:
            kind = "nil"
        elif isinstance(error, TypeError) and "unhashable type: 'list'" in text:
            text += "; a dict's key, a set's item or an argument of a cached function cannot be a list, so make it a tuple"
        elif isinstance(error, SystemExit):
            text = f"it exited with status {error.code}" if self.job["kind"] == "program" else "it exited instead of returning"
        elif isinstance(error, EOFError) and self.job["kind"] == "function":
            text = NO_INPUT
        return [kind, text, [[self.file, line, 0] for line in self.lines(error)]]

    def lines(self, error: BaseException) -> list[int]:
        lines, entry = [], error.__traceback__
        while entry:
            if entry.tb_frame.f_code.co_filename == self.file:
                lines.append(entry.tb_lineno)
            entry = entry.tb_next
        return list(dict.fromkeys(filter(None, reversed(lines))))[:MAX_FRAMES]

    def load(self, name: str) -> "dict[str, Any]":
        """Run the solution's file as a module, and return its variables."""
        self.loading = True
        try:
            code = instrument.counted(self.job["source"].encode("utf-8", "surrogateescape"), self.file)
        except (ValueError, RecursionError, MemoryError) as error:
            raise Unbuilt(f"the file cannot be compiled: {tell(error)}") from None
        module = sys.modules[name] = type(sys)(name)
        vars(module).update(__builtins__=self.builtins, __file__=self.file)
        if self.job["trace"]:
            tracing.start(self.job, self.channel, self.meter)
        elif not self.job["helper"]:
            guard.install(self.file)
        self.meter.start(self.limit)
        exec(code, vars(module))
        return vars(module)

    def find(self, variables: "dict[str, Any]") -> "Any":
        name, wanted = self.job["function"], self.job["wanted"]
        if name not in variables:
            raise Unbuilt(f"there is no function {name}; {wanted}")
        if not accepts(variables[name], int(self.job["arity"])):
            raise Unbuilt(wanted, getattr(getattr(variables[name], "__code__", None), "co_firstlineno", 0))
        for struct, fields in self.structs.items():
            if struct not in variables and not self.job["helper"]:
                raise Unbuilt(f"there is no class {struct}; keep the one that the stub declares")
            if struct not in variables:
                import dataclasses

                variables[struct] = dataclasses.make_dataclass(struct, fields)
        return variables[name]

    def function(self) -> "NoReturn":
        sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
        variables = self.load("solution")
        function, self.loading = self.find(variables), False
        self.channel.send(b"R", 0)
        while True:
            request = self.channel.receive()
            request.structs = {name: (variables[name], fields) for name, fields in self.structs.items()}
            self.meter.start(0)
            limit, room, args = request.integer(), request.integer(), request.items()
            self.meter.start(limit)
            try:
                result = function(*args)
            except ValueError as error:
                if not self.job["fails"]:
                    raise
                # The line tells a ValueError that was meant from one that was not.
                where = "".join(f" (line {line})" for line in self.lines(error)[:1] if not self.job["helper"])
                tag, payload = b"E", wire.encode(tell(error).removeprefix("ValueError: ") + where)
            else:
                sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
                tag, payload = b"A", wire.encode(result, room, self.structs)
            self.channel.send(tag, self.meter.steps(), payload)

    def program(self) -> "NoReturn":
        sys.argv = [self.file]
        try:
            self.load("__main__")
        except SystemExit as error:
            if error.code:
                raise
        # The rest of what Python does at exit only frees memory.
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        if "atexit" in sys.modules:
            sys.modules["atexit"]._run_exitfuncs()
        self.quit(b"A")

    def tests(self) -> "NoReturn":
        self.load(self.file.removesuffix(".py"))
        self.quit(b"A", wire.encode(unit.run(self.job["tests"].split(), self.test)))


def main(requests: int) -> None:
    sys.setrecursionlimit(RECURSION_LIMIT)
    _thread.stack_size(4 << 20)  # or each thread's would be as large as the main one's
    if sys.platform == "win32":
        # The C stack is short there, and the wrapper that functools has in Python takes none of it.
        import _functools

        del _functools._lru_cache_wrapper
    if "ETUDE_FORKER" in os.environ:
        forker.serve(int(os.environ.pop("ETUDE_FORKER")))
    Server(wire.Channel(requests)).serve()
