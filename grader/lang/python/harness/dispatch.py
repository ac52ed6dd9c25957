"""Answers lists of calls on a solution's functions, or on one object of its class."""

import os
import sys

import faults
import meter
import tracing
import wire
from faults import Missing, Unbuilt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

RECURSION_LIMIT = 50_000
PROMPT_ANSWERS = 1000  # as in package run
NEVER_MEANT = (NotImplementedError, RecursionError, MemoryError)  # not answers by way of a base class


def accepts(function: "Any", count: int) -> bool:
    if isinstance(function, type):
        function, count = function.__init__, count + 1  # type: ignore[misc]
        if function is object.__init__:
            return count == 1
    elif type(function).__name__ == "method":
        function, count = function.__func__, count + 1
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    code = getattr(function, "__code__", None)
    if code is None or hasattr(function, "__self__"):
        return callable(function)
    required = code.co_argcount - len(function.__defaults__ or ())
    return bool(required <= count and (count <= code.co_argcount or code.co_flags & tracing.VARARGS))


class Declared:
    """A function as the exercise asks for it."""

    def __init__(self, name: str, noun: str, arity: int, errors: str, wanted: str) -> None:
        self.name, self.noun, self.arity, self.errors, self.wanted = name, noun, arity, errors.split(), wanted

    def objection(self, found: "Any") -> "tuple[Any, ...]":
        """Return why what has its name will not do, and then any place; or nothing."""
        if found is None:
            return (f"there is no {self.noun} {self.name}; {self.wanted}",)
        if accepts(found, self.arity):
            return ()
        code = getattr(found.__init__ if isinstance(found, type) else found, "__code__", None)  # type: ignore[misc]
        return (self.wanted, (code.co_filename, code.co_firstlineno, 0)) if code else (self.wanted,)

    def class_of(self, error: Exception) -> str:
        """Return the nearest class of an error that is an answer, or ""."""
        for kind in type(error).__mro__:
            if kind.__name__ in self.errors:
                return kind.__name__
            if kind in NEVER_MEANT:
                break
        return ""


class Dispatcher:
    def __init__(self, channel: wire.Channel, job: dict[str, str], structs: dict[str, list[str]], declared: "list[Any]") -> None:
        self.channel, self.job, self.structs = channel, job, structs
        self.declared = [Declared(*fields) for fields in declared]
        self.observes = bool(job["arguments"] or job["printed"])
        self.variables: dict[str, Any] = {}
        self.found: dict[int, Any] = {}
        self.object: Any = None

    def provide_class(self) -> None:
        """Give a generator the class whose calls it is to make, as if that were built in."""
        if self.job["recorder"]:
            names: dict[str, Any] = {"_recorded": lambda index: lambda bind: self.recorder(index, bind)}
            exec(self.job["recorder"], names)
            setattr(sys.modules["builtins"], self.job["records"], names[self.job["records"]])

    def recorder(self, index: int, bind: "Callable[..., list[object]]") -> "Callable[..., None]":
        """Return a method that reports its calls. bind returns all its arguments, in their order."""

        def record(owner: object, /, *args: object, **named: object) -> None:
            bound = bind(owner, *args, **named)
            given = bound if named else list(args)  # the rest is left to a solution's defaults
            self.channel.queue(b"C", 0, wire.encode(index) + wire.encode(given, structs=self.structs))

        return record

    def load(self, variables: "dict[str, Any]") -> None:
        """Take a solution's variables, unless there is nothing among them to call."""
        self.variables, self.found = variables, {}
        objections = [each.objection(variables.get(each.name)) for each in self.declared if each.noun != "method"]
        if all(objections):
            raise Unbuilt(*objections[0])
        for struct, fields in self.structs.items():
            if struct not in variables and not self.job["helper"]:
                raise Unbuilt(f"there is no class {struct}; keep the one that the stub declares")
            if struct not in variables:
                import dataclasses

                variables[struct] = dataclasses.make_dataclass(struct, fields, unsafe_hash=True)

    def find(self, index: int) -> "Any":
        declared = self.declared[index]
        found = getattr(self.object, declared.name, None) if declared.noun == "method" else self.variables.get(declared.name)
        if objection := declared.objection(found):
            raise Missing(*objection)
        self.found[index] = found
        return found

    def answer(self, request: wire.Reader, count: "Callable[[int], None]") -> None:
        """Make a request's calls, under one count of steps."""
        request.structs = {name: (self.variables[name], fields) for name, fields in self.structs.items()}
        count(0)
        limit, room = request.integer(), request.integer()
        calls = [(request.integer(), request.items()) for _ in range(request.integer())]
        count(limit)
        last = len(calls) - 1
        for number, (index, args) in enumerate(calls):
            if self.object is None and self.declared[index].noun == "method":  # its constructor has failed
                tag, payload = b"E", wire.encode("")
            else:
                tag, payload = self.call(index, args, room)
                if self.observes:
                    self.observe(args, room)
            if number < PROMPT_ANSWERS or number == last:
                self.channel.send(tag, meter.steps(), payload)
            else:
                self.channel.queue(tag, meter.steps(), payload)

    def call(self, index: int, args: list[object], room: int) -> tuple[bytes, bytes]:
        declared = self.declared[index]
        if declared.noun == "class":
            self.object, self.found = None, {}
        function = self.found[index] if index in self.found else self.find(index)
        try:
            result = function(*args)
            if declared.noun == "class":
                self.object, result = result, None
            if result is None:
                return b"A", b"n"
            sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
            return b"A", wire.encode(result, room, self.structs)
        except wire.Unsendable:
            raise
        except Exception as error:
            if not (name := declared.class_of(error)):
                raise
            if self.job["raises"]:
                self.channel.queue(b"X", 0, wire.encode(name))
            # The line tells an error that was meant from one that was not.
            places = [] if self.job["helper"] else faults.places(error)[:1]
            where = "".join(f" ({faults.name_place(path, line)})" for path, line, _ in places)
            told = faults.tell(error)
            return b"E", wire.encode((told if self.job["raises"] else told.removeprefix("ValueError: ")) + where)

    def observe(self, args: list[object], room: int) -> None:
        if self.job["arguments"]:
            for arg in args:
                self.channel.queue(b"O", 0, wire.encode(arg, room, self.structs))
        if self.job["printed"]:
            wire.flush_output()
            self.channel.queue(b"P", 0, wire.encode(os.lseek(1, 0, os.SEEK_END)))
