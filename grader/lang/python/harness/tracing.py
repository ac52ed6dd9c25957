"""Reports a solution's calls, the changes to its board, or its reads of a maze."""

import _ast as ast
import sys
from _struct import pack
from itertools import chain, islice

import instrument
import meter
import wire
from bindings import FUNCTIONS
from display import brief, describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import FrameType
    from typing import Any


# Each value is cut short by itself, so that a long one hides no other.
SHOWN = 40
# Arguments are written out at each call, so large ones end a trace sooner.
MAX_CHARACTERS = 8 << 20
PROMPT_EVENTS = 100
MAX_FRAMES = 200  # of a stack that are looked at
OPTIMIZED, VARARGS, KEYWORDS, GENERATOR = 0x01, 0x04, 0x08, 0x20
VARIABLE = 1000  # characters of its value

Said = tuple[str, int]  # the start of some values' text, and a digest of all of it


def walk(node: "Any", into_functions: bool = True) -> "Iterator[Any]":
    """Yield every node below this one."""
    for field in node._fields:
        children = getattr(node, field, None)
        for child in children if type(children) is list else [children]:
            if isinstance(child, ast.AST):
                yield child
                if into_functions or not isinstance(child, FUNCTIONS):
                    yield from walk(child, into_functions)


def arguments(frame: "FrameType") -> list[object]:
    code, variables = frame.f_code, frame.f_locals
    count = code.co_argcount + code.co_kwonlyargcount + bool(code.co_flags & VARARGS) + bool(code.co_flags & KEYWORDS)
    return [variables.get(name) for name in code.co_varnames[:count]]


def variables(frame: "FrameType") -> dict[str, object]:
    """Return a frame's variables, with the global ones that it names, and those of `self` one by one."""
    found = {name: frame.f_globals[name] for name in frame.f_code.co_names if name in frame.f_globals} | dict(frame.f_locals)
    if type(fields := getattr(found.get("self"), "__dict__", None)) is dict:
        del found["self"]
        found |= {"self." + name: value for name, value in fields.items()}
    return {
        name: value
        for name, value in found.items()
        if not name.startswith(("__", ".")) and not callable(value) and type(value) is not type(sys)
    }


def encode_event(name: str, text: str, digest: int, line: int, changed: bool, cells: list[int], key: str) -> bytes:
    """Do what wire.encode would with a list of these, in a fifth of the time."""
    a, b, c = name.encode(errors="replace"), text.encode(errors="replace"), key.encode(errors="replace")
    return pack(
        f"<cIcI{len(a)}scI{len(b)}scqcqccI{len(cells)}qcI{len(c)}s",
        b"l", 7, b"s", len(a), a, b"s", len(b), b, b"i", digest, b"i", line,
        b"t" if changed else b"f", b"v", len(cells), *cells, b"s", len(c), c,
    )  # fmt: skip


class Tracer:
    """Hears of each call of one of the solution's functions."""

    emitted = 0

    def __init__(
        self, paths: list[str], channel: wire.Channel, cells: int, lines: int, width: int, every: int, start: int
    ) -> None:
        """The numbers are those of a lang.Trace. No file may have been compiled yet."""
        self.channel, self.cells, self.lines, self.every, self.start = channel, cells, lines, every, start
        self.width = width or VARIABLE
        self.offsets: dict[str, int] = {}  # lines are numbered on from one file to the next
        self.sources: dict[str, list[bytes]] = {}
        offset = 0
        for path in paths:
            with open(path, "rb") as file:
                self.sources[path] = file.read().split(b"\n")
            self.offsets[path], offset = offset, offset + len(self.sources[path])
        self.begin()
        instrument.prepare = lambda tree, path: self.study(tree, self.offsets[path]) if path in self.offsets else None
        meter.watch = self.watch

    def begin(self) -> None:
        """Set up."""

    def run(self) -> None:
        sys.settrace(self)

    def watch(self, budget: "Iterator[Any]") -> "Iterator[Any]":
        """Hear that a count begins, and return what its steps are to be drawn from."""
        return budget

    def crash(self, error: BaseException) -> None:
        """Hear of the exception that ends the run."""

    def line(self, frame: "FrameType") -> int:
        return (frame.f_lineno or 0) + self.offsets.get(frame.f_code.co_filename, 0)

    def study(self, tree: "Any", offset: int) -> None:
        """Learn from a file, or change it, before it is compiled."""

    def enter(self, frame: "FrameType") -> "Any":
        """Return the trace function for the call, if it needs one."""

    def __call__(self, frame: "FrameType", _event: str, _arg: object) -> "Any":
        code = frame.f_code
        is_function = code.co_flags & OPTIMIZED and (code.co_name[0] != "<" or code.co_name == "<lambda>")
        return self.enter(frame) if is_function and code.co_filename in self.offsets else None

    def emit(
        self, tag: bytes, line: int, cells: list[int], name: str = "", said: Said = ("", 0), changed: bool = False, key: str = ""
    ) -> None:
        # What waits in the queue is lost if the process is killed, as a sleeper is.
        self.emitted += 1
        send = self.channel.send if self.emitted <= PROMPT_EVENTS else self.channel.queue
        send(tag, meter.steps(), encode_event(name, *said, line, changed, cells, key))

    def flatten(self, value: "Any") -> "list[int] | None":
        """Return the cells of a list, or a list of lists, that has the shape of the board."""
        if type(value) not in (list, tuple) or not 0 < len(value) <= self.cells:
            return None
        if set(map(type, value)) <= {list, tuple}:
            value = [cell for row in value for cell in row]
        fits = len(value) == self.cells and set(map(type, value)) == {int} and max(map(abs, value)) < 1 << 63
        return list(value) if fits else None


class Calls(Tracer):
    """Reports calls and returns. A generator is called anew for each of its items."""

    written = reached = 0
    cut = waking = False

    def begin(self) -> None:
        self.procedures: set[int] = set()
        self.statements: dict[int, int] = {}  # for each line, the first of its statement
        self.short_loops: set[int] = set()  # that are on one line
        self.returns: set[int] = set()
        self.inner: dict[int, set[str]] = {}  # the variables of the comprehensions on each line
        self.cache: list[int] = []  # that the next call has gone through
        self.caches = 0
        if any(b"functools" in line for source in self.sources.values() for line in source):
            self.watch_caches()

    def study(self, tree: "Any", offset: int) -> None:
        for node in walk(tree):
            if isinstance(node, (ast.ListComp, ast.SetComp, ast.DictComp)):
                names = {
                    part.id
                    for loop in node.generators
                    for part in walk(loop)
                    if type(part) is ast.Name and type(part.ctx) is ast.Store
                }
                for line in range(node.lineno, (node.end_lineno or 0) + 1):
                    self.inner.setdefault(line + offset, set()).update(names)
            if not isinstance(node, ast.stmt) or (type(node) is ast.Expr and type(node.value) is ast.Constant):  # a docstring
                continue
            line, body = node.lineno + offset, getattr(node, "body", None)
            if type(node) is ast.Return and self.statements.get(line) != line:  # and so not on the line of an `if`
                self.returns.add(line)
            self.statements |= dict.fromkeys(range(line, (body[0].lineno if body else (node.end_lineno or 0) + 1) + offset), line)
            self.statements[line] = line
            if isinstance(node, (ast.For, ast.While)) and node.body[0].lineno == node.lineno:
                self.short_loops.add(line)
            # Only the source tells a result of None from no result at all.
            if isinstance(node, FUNCTIONS) and not any(
                type(part) in (ast.Return, ast.Yield, ast.YieldFrom) and part.value for part in walk(node, False)
            ):
                self.procedures.add(min(part.lineno for part in [node, *node.decorator_list]) + offset)

    def watch(self, budget: "Iterator[Any]") -> "Iterator[Any]":
        self.reached, self.cut = 0, False
        if not self.start:
            return budget
        sys.settrace(None)
        return chain(islice(budget, min(self.start, meter.UNLIMITED)), iter(self.wake, None), budget)

    def wake(self) -> None:
        """Begin to trace, in the calls that are running too. Until now the solution has run at full speed."""
        if meter.steps() < self.start:  # it is the end of an earlier count
            return
        frame: FrameType | None = sys._getframe(1)
        self.waking = True
        for _ in range(MAX_FRAMES):
            if frame:
                frame.f_trace, frame = self(frame, "call", None), frame.f_back
        self.waking = False
        sys.settrace(self)

    def is_full(self) -> bool:
        if self.written > MAX_CHARACTERS:
            self.channel.quit(b"S", meter.steps())
        return False

    def is_on(self) -> bool:
        return not self.waking and not self.is_full()

    def watch_caches(self) -> None:
        """Report the calls that functools answers, which never reach the function."""
        import functools

        make: Any = functools._lru_cache_wrapper

        def wrap(function: "Any", size: "int | None", *options: object) -> "Any":
            cached, code = make(function, size, *options), getattr(function, "__code__", None)
            if not code or code.co_filename not in self.offsets:
                return cached
            self.caches += 1
            cache, line = [self.caches, min(size or 0, 1 << 62)], code.co_firstlineno + self.offsets[code.co_filename]

            def call(*args: object, **named: object) -> object:
                misses, self.cache = cached.cache_info().misses, cache
                result = cached(*args, **named)
                self.cache = []
                if cached.cache_info().misses == misses and sys.gettrace() and self.is_on():
                    said = self.describe_all([*args, *named.values()], code.co_varnames[:1] == ("self",))
                    self.emit(b"h", line, cache, code.co_name.strip("<>"), said)
                    self.emit(b"r", 0, [], "", self.describe_all([result]))
                return result

            vars(call).update(cache_info=cached.cache_info, cache_clear=cached.cache_clear)
            return call

        vars(functools)["_lru_cache_wrapper"] = wrap

    def tell_variables(self, frame: "FrameType", told: dict[str, str]) -> None:
        """Report the variables that are not as they were last told."""
        now = {name: brief(value, self.width) for name, value in variables(frame).items()}
        self.written += sum(map(len, now.values()))
        for name, text in (dict.fromkeys(told, "") | now).items():
            if told.get(name, "") != text:
                told[name] = text
                self.emit(b"v", 0, [], name, (text, 0))

    def crash(self, error: BaseException) -> None:
        sys.settrace(None)
        frames: list[FrameType] = []
        entry, line = error.__traceback__, 0
        while entry:
            if (path := entry.tb_frame.f_code.co_filename) in self.offsets:
                # A comprehension may have a frame of its own, beside that of its function.
                frames = frames if entry.tb_frame.f_code.co_name.endswith(("comp>", "<genexpr>")) else []
                frames.append(entry.tb_frame)
                line = (entry.tb_lineno or 0) + self.offsets[path]
            entry = entry.tb_next
        for frame in frames:
            self.tell_variables(frame, {})
            # From Python 3.12 on, a comprehension's variables are gone by now, and others may have their names.
            for name in () if frame.f_code.co_name.endswith(("comp>", "<genexpr>")) else sorted(self.inner.get(line, ())):
                self.emit(b"v", 0, [], name)
        self.emit(b"z", line, [])

    def describe_all(self, values: list[object], hidden: int = 0) -> Said:
        """Write the values out. The first few may be hidden, and count only towards the digest."""
        texts = list(map(describe, values))
        self.written += sum(map(len, texts))
        shown = [text if len(text) <= SHOWN else f"{text[: SHOWN - 2]}…{text[-1]}" for text in texts[hidden:]]
        return ", ".join(shown), hash(tuple(texts))

    def enter(self, frame: "FrameType") -> "Any":
        code, args = frame.f_code, arguments(frame)
        line, before = code.co_firstlineno + self.offsets[code.co_filename], None
        if self.is_on():
            before = self.describe_all(args, code.co_varnames[:1] == ("self",))
            self.emit(b"c", line, self.cache, code.co_name.strip("<>"), before)
        self.cache = []
        frame.f_trace_lines = False
        raised_at = -1

        def follow(frame: "FrameType", event: str, result: object) -> "Any":
            nonlocal raised_at
            if event == "exception":
                raised_at = frame.f_lasti
            elif not self.is_on():
                pass
            elif result is None and frame.f_lasti == raised_at:
                self.emit(b"r", 0, [], "exception")
            else:
                said, at = (
                    self.describe_all([] if line in self.procedures else [result]),
                    self.statements.get(self.line(frame), 0),
                )
                changed = before is not None and self.describe_all(args)[1] != before[1]
                # None may also come of reaching the function's end.
                returned = not code.co_flags & GENERATOR and (result is not None or at in self.returns)
                self.emit(b"r", at if returned else 0, [], "", said, changed)
            return follow

        return follow


class Board(Tracer):
    """Offers the arguments of each call, and each variable that is stored into, as the board."""

    input: object = None  # the first board that was offered
    input_cells: "list[int] | None" = None
    reported: "list[int] | None" = None

    def begin(self) -> None:
        self.stores: dict[int, list[str]] = {}

    def study(self, tree: "Any", offset: int) -> None:
        for node in walk(tree):
            if type(node) is ast.Subscript and type(node.ctx) is ast.Store:
                base = node.value
                while type(base) is ast.Subscript:
                    base = base.value
                self.stores.setdefault(node.lineno + offset, []).append(getattr(base, "id", getattr(base, "attr", "")))

    def enter(self, frame: "FrameType") -> "Any":
        self.offer(self.line(frame), arguments(frame))
        stored = 0

        def follow(frame: "FrameType", _event: str, _arg: object) -> "Any":
            nonlocal stored
            if stored:
                scopes = (frame.f_locals, getattr(frame.f_locals.get("self"), "__dict__", {}), frame.f_globals)
                self.offer(stored, [scope.get(name) for name in self.stores[stored] for scope in scopes])
            stored = self.line(frame) if self.line(frame) in self.stores else 0
            return follow

        return follow

    def offer(self, line: int, values: list[object]) -> None:
        """Report the first board. If there is none, the input may have changed through a name for a row."""
        for value in values:
            if cells := self.flatten(value):
                self.input = self.input or value
                self.input_cells = cells if value is self.input else self.flatten(self.input)
                break
        else:
            if (cells := self.flatten(self.input)) == self.input_cells:
                return
            self.input_cells = cells
        if cells and cells != self.reported:
            self.reported = cells
            self.emit(b"g", line, cells)


class Maze(Tracer):
    """Gives the maze rows that report what is read from them."""

    def enter(self, frame: "FrameType") -> None:
        for maze in arguments(frame):
            if type(maze) is list and self.flatten(maze) and type(maze[0]) is list:
                maze[:] = [self.row_type(row)(cells) for row, cells in enumerate(maze)]
                sys.settrace(None)
                return

    def row_type(self, row: int) -> type:
        emit, line = self.emit, self.line

        class Row(list[int]):
            def __getitem__(self, column: "Any") -> "Any":
                found = super().__getitem__(column)
                if type(column) is int:
                    emit(b"l", line(sys._getframe(1)), [row, column % len(self)])
                return self.copy() if column == slice(None) else found

            def copy(self) -> "Row":
                return Row(self)

        return Row
