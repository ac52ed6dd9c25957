"""Reports a solution's calls, and the changes to its board."""

import sys

import wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

    from meter import Meter

SHOWN = 120
# Arguments are written out at each call, so large ones end a trace sooner.
MAX_CHARACTERS = 8 << 20
VARARGS, RESUMABLE = 0x04, 0x20 | 0x80 | 0x200
PLAIN = (int, float, str, bool, type(None))


def describe(value: "Any", depth: int = 0) -> str:
    """Write a value out without calling any of the solution's methods."""
    if type(value) in PLAIN:
        return repr(value)
    if depth > 8:
        return "…"
    if isinstance(value, dict):
        return "{" + ", ".join([f"{describe(k, depth + 1)}: {describe(v, depth + 1)}" for k, v in dict.items(value)]) + "}"
    if type(value).__module__ in ("builtins", "collections") and hasattr(value, "__len__"):
        if set(map(type, value)).issubset(PLAIN):
            return repr(value)
        items = ", ".join([describe(item, depth + 1) for item in value])
        return f"({items})" if type(value) is tuple else f"[{items}]"
    if callable(value):
        return str(getattr(value, "__name__", "function"))
    if isinstance(value, tuple):
        return describe(tuple(value), depth)
    fields = getattr(value, "__dict__", None)
    if fields is None:  # nothing shows its state, so it equals only itself
        return f"<{type(value).__name__} {id(value):x}>"
    return f"{type(value).__name__}({', '.join([describe(field, depth + 2) for field in fields.values()])})"


def flatten(value: "Any", size: int) -> "list[int] | None":
    """Return the cells of a list, or a list of lists, of that many integers."""
    if type(value) is not list or not 0 < len(value) <= size:
        return None
    if type(value[0]) is list and len(value) * len(value[0]) == size and set(map(type, value)) == {list}:
        value = [cell for row in value for cell in row]
    if len(value) == size and set(map(type, value)) <= {int, bool}:
        return list(map(int, value))
    return None


def find_stores(source: str) -> dict[int, list[str]]:
    """Return the names of the variables that each line assigns an element of."""
    import ast

    stores: dict[int, list[str]] = {}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
            base = node.value
            while isinstance(base, ast.Subscript):
                base = base.value
            stores.setdefault(node.lineno, []).append(getattr(base, "id", getattr(base, "attr", "")))
    return stores


class Tracer:
    def __init__(self, filename: str, source: str, cells: int, channel: wire.Channel, meter: "Meter") -> None:
        self.filename, self.cells, self.channel, self.meter = filename, cells, channel, meter
        self.written = 0
        self.calls: list[tuple[list[object], int]] = []
        self.boards: dict[str, list[int]] = {}
        self.stores = find_stores(source) if cells else {}
        self.line = 0

    def start(self) -> None:
        sys.settrace(self.enter)

    def emit(self, tag: bytes, name: str, text: str, line: int, changed: bool = False, cells: "list[int] | None" = None) -> None:
        event = [name, text[:SHOWN], hash(text), line, changed, cells or []]
        self.channel.queue(tag, self.meter.steps(), wire.encode(event))

    def describe_all(self, values: list[object]) -> str:
        text = ", ".join(map(describe, values))
        self.written += len(text)
        if self.written > MAX_CHARACTERS:
            self.meter.at_limit()
        return text

    def enter(self, frame: "FrameType", _event: str, _arg: object) -> "Any":
        code = frame.f_code
        if code.co_filename != self.filename:
            return None
        frame.f_trace_lines = self.cells > 0
        is_function = code.co_name == "<lambda>" or (code.co_name[0] != "<" and code.co_flags & 1)
        if code.co_flags & RESUMABLE or not is_function:
            return self.look
        count = code.co_argcount + code.co_kwonlyargcount + bool(code.co_flags & VARARGS)
        variables = frame.f_locals
        args = [variables.get(name) for name in code.co_varnames[:count]]
        text = self.describe_all(args)
        self.calls.append((args, hash(text)))
        self.emit(b"c", code.co_name.strip("<>"), text, code.co_firstlineno)
        return self.follow

    def follow(self, frame: "FrameType", event: str, result: object) -> "Any":
        self.look(frame, event, result)
        if event == "return":
            args, before = self.calls.pop()
            self.emit(b"r", "", self.describe_all([result]), 0, hash(self.describe_all(args)) != before)
        return self.follow

    def look(self, frame: "FrameType", _event: str, _arg: object) -> "Any":
        """After a line that may have stored an element, report the boards in sight."""
        stored, self.line = self.line, frame.f_lineno if frame.f_lineno in self.stores else 0
        if stored:
            variables = {**frame.f_globals, **frame.f_locals}
            variables.update(getattr(variables.get("self"), "__dict__", {}))
            for name in self.stores[stored]:
                cells = flatten(variables.get(name), self.cells)
                if cells and cells != self.boards.get(name):
                    self.boards[name] = cells
                    self.emit(b"g", name, "", stored, cells=cells)
        return frame.f_trace
