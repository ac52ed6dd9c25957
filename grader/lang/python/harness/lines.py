"""Reports the lines that a solution runs, with its variables and the items that it reads and stores."""

import _ast as ast
import sys

import instrument
import packages
from display import brief, describe
from tracing import MAX_CHARACTERS, SHOWN, Calls, walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any


def name_of(node: "Any") -> str:
    """Return "self.memo" for that expression, and "" for one that is not a variable or its attribute."""
    if type(node) is ast.Attribute and (owner := name_of(node.value)):
        return f"{owner}.{node.attr}"
    return str(node.id) if type(node) is ast.Name else ""


def watch_items(tree: "Any") -> None:
    """Make the code tell of each item of a variable that it reads, stores or looks for."""

    def through(helper: str, variable: "Any", *args: object) -> "Any":
        nodes = [arg if isinstance(arg, ast.AST) else instrument.make(ast.Constant, variable, arg) for arg in args]
        return instrument.call(helper, variable, variable, instrument.make(ast.Constant, variable, name_of(variable)), *nodes)

    nodes = list(walk(tree))
    annotations = [part for node in nodes for field in ("annotation", "returns") if (part := getattr(node, field, None))]
    done = {*annotations, *[part for annotation in annotations for part in walk(annotation)]}
    for node in nodes:
        kind = type(node)
        if node in done:
            continue
        if kind is ast.Subscript:
            chain = [node]
            while type(chain[-1].value) is ast.Subscript:
                chain.append(chain[-1].value)
            done.update(chain)
            if name_of(chain[-1].value) and not any(type(part.slice) is ast.Slice or type(part.ctx) is ast.Del for part in chain):
                chain[-1].value = through("Watched", chain[-1].value, len(chain))
        elif kind is ast.Compare and type(node.ops[0]) in (ast.In, ast.NotIn) and name_of(node.comparators[0]):
            node.left = through("sought", node.comparators[0], node.left)
        elif kind is ast.Call and name_of(node.func).endswith(".get") and node.args and type(node.args[0]) is not ast.Starred:
            node.args[0] = through("sought", node.func.value, node.args[0])


class Watched:
    """Stands for a variable in `variable[i][j]`."""

    tracer: "Lines"

    def __init__(self, items: "Any", name: str, depth: int) -> None:
        self.whole, self.items, self.name, self.depth = items, items, name, depth
        self.keys: list[object] = []

    def __getitem__(self, key: "Any") -> "Any":
        if len(self.keys) + 1 < self.depth:
            self.keys.append(self.counted_forward(key))
            self.items = self.items[key]
            return self
        if isinstance(self.items, dict) and not dict.__contains__(self.items, key):
            self.tell(b"m", key, None)
            return self.items[key]
        item = self.items[key]
        self.tell(b"f", key, item)
        return item

    def __setitem__(self, key: "Any", item: object) -> None:
        self.items[key] = item
        self.tell(b"p", key, item)

    def counted_forward(self, key: object) -> object:
        is_list = type(self.items) is list or packages.is_array(self.items)
        return key + len(self.items) if is_list and type(key) is int and key < 0 else key

    def tell(self, tag: bytes, key: object, item: object) -> None:
        is_cell = all(type(part) is int for part in (key if type(key) is tuple else [key]))
        if isinstance(self.items, (list, dict)) or is_cell and packages.is_array(self.items):
            self.tracer.item(tag, sys._getframe(2), self.name, self.whole, [*self.keys, self.counted_forward(key)], item)


def sought(items: object, name: str, key: object) -> object:
    """Tell whether a dict has the key, and return it."""
    if isinstance(items, dict):
        found = dict.__contains__(items, key)
        Watched.tracer.item(b"f" if found else b"m", sys._getframe(1), name, items, [key], dict.get(items, key))
    return key


class Lines(Calls):
    def begin(self) -> None:
        Watched.tracer = self
        instrument.CONSTANTS.update({instrument.PREFIX + "Watched": Watched, instrument.PREFIX + "sought": sought})
        self.numbers: dict[int, tuple[int, object]] = {}  # it holds each collection, so that no other gets its id
        super().begin()

    def study(self, tree: "Any", offset: int) -> None:
        super().study(tree, offset)
        watch_items(tree)

    def is_full(self) -> bool:
        if not self.cut and (self.reached >= self.lines or self.written > MAX_CHARACTERS):
            self.emit(b"x", 0, [])
            self.cut = True
        return self.cut

    def item(self, tag: bytes, frame: "FrameType", name: str, whole: object, keys: "list[Any]", item: object) -> None:
        if sys.gettrace() and self.is_on():
            number = self.numbers.setdefault(id(whole), (len(self.numbers) + 1, whole))[0]
            parts = keys[0] if len(keys) == 1 and type(keys[0]) is tuple else keys
            cells = list(parts) if all(type(part) is int and abs(part) < 1 << 63 for part in parts) else []
            text = "" if tag == b"m" else brief(item, SHOWN)
            self.emit(
                tag, self.line(frame), cells, name, (text, number), key=", ".join([describe(key, 0, 200) for key in keys])[:200]
            )

    def __call__(self, frame: "FrameType", event: str, arg: object) -> "Any":
        if frame.f_code.co_name == "<module>" and frame.f_code.co_filename in self.offsets:
            return self.follow_lines(None)
        return super().__call__(frame, event, arg)

    def enter(self, frame: "FrameType") -> "Any":
        follow = self.follow_lines(super().enter(frame))
        frame.f_trace_lines = True
        return follow

    def follow_lines(self, follow_call: "Any") -> "Any":
        told: dict[str, str] = {}
        last = 0

        def follow(frame: "FrameType", event: str, arg: object) -> "Any":
            nonlocal last
            if event == "line":
                # A statement counts once, though it may span lines or hold a comprehension.
                line = self.statements.get(self.line(frame), 0)
                if line and (line != last or line in self.short_loops) and self.is_on():
                    self.tell_variables(frame, told)
                    self.emit(b"n", line, [])
                    self.reached += 1
                last = line or last
                return follow
            if event == "return" and self.is_on():
                self.tell_variables(frame, told)
            if follow_call:
                follow_call(frame, event, arg)
            return follow

        return follow
