"""Reports a solution's calls, the changes to its board, or its reads of a maze."""

import _ast as ast
import sys

import meter
import wire
from bindings import FUNCTIONS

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
OPTIMIZED, VARARGS, KEYWORDS = 0x01, 0x04, 0x08
PLAIN = {int, float, str, bytes, bool, range, type(None)}
BRACKETS: dict[type, str] = {tuple: "(%s)", set: "{%s}", frozenset: "frozenset({%s})"}

Said = tuple[str, int]  # the start of some values' text, and a digest of all of it


def describe(value: "Any", depth: int = 0) -> str:
    """Write a value out without calling any of the solution's methods."""
    kind = type(value)
    if kind in PLAIN:
        return repr(value)
    if depth > 24:  # it may hold itself
        return f"<{id(value):x}>"
    if isinstance(value, dict):
        return "{" + ", ".join([f"{describe(k, depth + 4)}: {describe(v, depth + 4)}" for k, v in dict.items(value)]) + "}"
    if kind.__module__ in ("builtins", "collections") and hasattr(value, "__len__"):
        if PLAIN.issuperset(map(type, value)):
            return repr(value)
        items = ", ".join([describe(item, depth + 4) for item in value])
        return BRACKETS.get(kind, "[%s]") % (items + "," * (kind is tuple and len(value) == 1))
    if isinstance(value, tuple):
        return describe(tuple(value), depth)
    if kind.__module__ in ("fractions", "decimal"):
        return str(value)
    if callable(value) and hasattr(value, "__name__"):
        return str(value.__name__)
    fields = getattr(value, "__dict__", None)
    if fields is None:  # nothing shows its state, so it equals only itself
        return f"<{kind.__name__} {id(value):x}>"
    return f"{kind.__name__}({', '.join([describe(field, depth + 5) for field in fields.values()])})"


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


class Tracer:
    """Hears of each call of one of the solution's functions."""

    emitted = 0

    def __init__(self, paths: list[str], cells: int, channel: wire.Channel) -> None:
        self.cells, self.channel = cells, channel
        self.offsets: dict[str, int] = {}  # lines are numbered on from one file to the next
        offset, body = 0, []
        for path in paths:
            with open(path, "rb") as file:
                source = file.read()
            body += compile(b"\n" * offset + source, path, "exec", ast.PyCF_ONLY_AST).body  # type: ignore[attr-defined]
            self.offsets[path], offset = offset, offset + source.count(b"\n") + 1
        self.study(ast.Module(body, []))

    def line(self, frame: "FrameType") -> int:
        return frame.f_lineno + self.offsets.get(frame.f_code.co_filename, 0)

    def study(self, tree: "Any") -> None:
        """Learn from the source before it runs."""

    def enter(self, frame: "FrameType") -> "Any":
        """Return the trace function for the call, if it needs one."""

    def __call__(self, frame: "FrameType", _event: str, _arg: object) -> "Any":
        code = frame.f_code
        is_function = code.co_flags & OPTIMIZED and (code.co_name[0] != "<" or code.co_name == "<lambda>")
        return self.enter(frame) if is_function and code.co_filename in self.offsets else None

    def emit(self, tag: bytes, line: int, cells: list[int], name: str = "", said: Said = ("", 0), changed: bool = False) -> None:
        # What waits in the queue is lost if the process is killed, as a sleeper is.
        self.emitted += 1
        send = self.channel.send if self.emitted <= PROMPT_EVENTS else self.channel.queue
        send(tag, meter.steps(), wire.encode([name, *said, line, changed, cells, ""]))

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

    written = 0

    def study(self, tree: "Any") -> None:
        # Only the source tells a result of None from no result at all.
        self.procedures = {
            min(part.lineno for part in [node, *node.decorator_list])
            for node in walk(tree)
            if isinstance(node, FUNCTIONS)
            and not any(type(part) in (ast.Return, ast.Yield, ast.YieldFrom) and part.value for part in walk(node, False))
        }

    def describe_all(self, values: list[object], hidden: int = 0) -> Said:
        """Write the values out. The first few may be hidden, and count only towards the digest."""
        texts = list(map(describe, values))
        self.written += sum(map(len, texts))
        if self.written > MAX_CHARACTERS:
            self.channel.quit(b"S", meter.steps())
        shown = [text if len(text) <= SHOWN else f"{text[: SHOWN - 2]}…{text[-1]}" for text in texts[hidden:]]
        return ", ".join(shown), hash(tuple(texts))

    def enter(self, frame: "FrameType") -> "Any":
        code, args = frame.f_code, arguments(frame)
        before = self.describe_all(args, code.co_varnames[:1] == ("self",))
        line = code.co_firstlineno + self.offsets[code.co_filename]
        self.emit(b"c", line, [], code.co_name.strip("<>"), before)
        frame.f_trace_lines = False
        raised_at = -1

        def follow(frame: "FrameType", event: str, result: object) -> "Any":
            nonlocal raised_at
            if event == "exception":
                raised_at = frame.f_lasti
            elif event == "return" and result is None and frame.f_lasti == raised_at:
                self.emit(b"r", 0, [], "exception")
            elif event == "return":
                said = self.describe_all([] if line in self.procedures else [result])
                self.emit(b"r", 0, [], "", said, self.describe_all(args)[1] != before[1])
            return follow

        return follow


class Board(Tracer):
    """Offers the arguments of each call, and each variable that is stored into, as the board."""

    input: object = None  # the first board that was offered
    input_cells: "list[int] | None" = None
    reported: "list[int] | None" = None

    def study(self, tree: "Any") -> None:
        self.stores: dict[int, list[str]] = {}
        for node in walk(tree):
            if type(node) is ast.Subscript and type(node.ctx) is ast.Store:
                base = node.value
                while type(base) is ast.Subscript:
                    base = base.value
                self.stores.setdefault(node.lineno, []).append(getattr(base, "id", getattr(base, "attr", "")))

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


def start(paths: list[str], cells: int, maze: bool, channel: wire.Channel) -> None:
    kind = Maze if maze else Board if cells else Calls
    sys.settrace(kind(paths, cells, channel))
