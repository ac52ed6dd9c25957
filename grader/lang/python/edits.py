"""Finds the slips that could be made in a Python source, for verify --mutate."""

import ast
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

# Each word, and what it may be mistyped as.
SLIPS = """
< to <=, <= to <, > to >=, >= to >, == to !=, != to ==, and to or, or to and,
in to not in, not in to in, is to is not, is not to is,
+ to -, - to +, * to +, / to //, // to *, % to //, ** to *, << to >>, >> to <<, & to |, | to &, ^ to |,
+= to -=, += to =, -= to +=, *= to +=, |= to =,
True to False, False to True, min to max, max to min, any to all, all to any, break to continue, continue to break
"""


@dataclass
class Edit:
    """Replaces the bytes from start to end."""

    start: int
    end: int
    text: str


def running(node: ast.AST) -> Iterator[ast.AST]:
    """Walk the code, but not annotations, or the f-strings that older Pythons give no true places."""
    yield node
    skipped = (getattr(node, "annotation", None), getattr(node, "returns", None))
    for child in ast.iter_child_nodes(node):
        if child not in skipped and not isinstance(child, ast.JoinedStr):
            yield from running(child)


class Editor:
    def __init__(self, source: str) -> None:
        self.source = source.encode()
        self.lines = [0, *itertools.accumulate(map(len, self.source.splitlines(keepends=True)))]

    def start(self, node: ast.expr | ast.stmt) -> int:
        return self.lines[node.lineno - 1] + node.col_offset

    def end(self, node: ast.expr | ast.stmt) -> int:
        return self.lines[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)

    def replace(self, node: ast.expr | ast.stmt, text: str) -> Edit:
        return Edit(self.start(node), self.end(node), text)

    def swap(self, start: int, end: int) -> Iterator[Edit]:
        """Change the word between two places, which may stand among brackets."""
        if word := re.search(rb"[^\s()\\]+( (in|not)\b)?", self.source[start:end]):
            for right, slip in (pair.strip().split(" to ") for pair in SLIPS.split(",")):
                if right == word[0].decode():
                    yield Edit(start + word.start(), start + word.end(), slip)

    def operators(self, *operands: ast.expr) -> Iterator[Edit]:
        for left, right in itertools.pairwise(operands):
            yield from self.swap(self.end(left), self.start(right))

    def edits(self, node: ast.AST) -> Iterator[Edit]:
        match node:
            case ast.BinOp():
                yield from self.operators(node.left, node.right)
            case ast.BoolOp():
                yield from self.operators(*node.values)
            case ast.Compare():
                yield from self.operators(node.left, *node.comparators)
            case ast.UnaryOp(op=ast.Not()):
                yield Edit(self.start(node), self.start(node) + len("not"), "")
            case ast.AugAssign():
                yield from self.operators(node.target, node.value)
                yield self.replace(node, "pass")
            case ast.Name() | ast.Break() | ast.Continue() | ast.Constant(value=bool()):
                yield from self.swap(self.start(node), self.end(node))
            case ast.Constant(value=int(number)):
                yield self.replace(node, str(number + 1))
                yield self.replace(node, str(number - 1))
            case ast.If() | ast.IfExp():
                yield self.replace(node.test, "False")
            case ast.Expr(value=ast.Call()) | ast.Assign():
                yield self.replace(node, "pass")


def edits(source: str) -> list[Edit]:
    editor = Editor(source)
    return [edit for node in running(ast.parse(source)) for edit in editor.edits(node)]
