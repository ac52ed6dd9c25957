"""Loads test files so that a failed assert can tell the values of its parts."""

import _ast as ast
from _frozen_importlib_external import SourceFileLoader, spec_from_file_location

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

paths: dict[str, str] = {}  # of the test files and their helpers, by their modules' names
# For each line of an assert: its condition, and the parts whose values it keeps in the variables @0, @1 and so on.
kept: "dict[tuple[str, int], tuple[Any, list[Any]]]" = {}

BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")
STORE = ast.Store()


def place_of(node: "Any") -> "dict[str, Any]":
    return {
        "lineno": node.lineno,
        "col_offset": node.col_offset,
        "end_lineno": node.end_lineno,
        "end_col_offset": node.end_col_offset,
    }


def keep_parts(node: "Any", parts: "list[Any]") -> None:
    """Change an expression, so that it keeps the values of its operands."""
    kind = type(node)
    if kind is ast.Compare:
        node.left, node.comparators = keep(node.left, parts), [keep(right, parts) for right in node.comparators]
    elif kind is ast.BoolOp:
        node.values = [keep(value, parts) for value in node.values]
    elif kind is ast.UnaryOp:
        node.operand = keep(node.operand, parts)
    elif kind is ast.BinOp:
        node.left, node.right = keep(node.left, parts), keep(node.right, parts)
    elif kind is ast.Call:
        node.args = [keep(arg, parts) if type(arg) in (ast.Call, ast.Attribute, ast.Subscript) else arg for arg in node.args]


def keep(node: "Any", parts: "list[Any]") -> "Any":
    if type(node) is ast.Constant:
        return node
    keep_parts(node, parts)
    parts.append(node)
    place = place_of(node)
    return ast.NamedExpr(ast.Name(f"@{len(parts) - 1}", STORE, **place), node, **place)


def rewrite(parent: "Any", path: str) -> None:
    for field in BLOCKS:
        if not (block := getattr(parent, field, None)):
            continue
        statements = []
        for node in block:
            statements.append(node)
            if type(node) is not ast.Assert:
                rewrite(node, path)
                continue
            condition, place = node.test, place_of(node)
            parts: list[Any] = []
            if type(condition) is ast.Compare:
                keep_parts(condition, parts)
            else:
                node.test = keep(condition, parts)
            for line in range(place["lineno"], place["end_lineno"] + 1):
                kept[path, line] = condition, parts
            if parts:  # a test may count on an object being freed
                names: list[Any] = [ast.Name(f"@{index}", STORE, **place) for index in range(len(parts))]
                statements.append(ast.Assign(names, ast.Constant(..., **place), **place))
        setattr(parent, field, statements)


class TestLoader(SourceFileLoader):
    def get_code(self, _name: str) -> "CodeType":
        source: Any = self.get_data(self.path)
        if b"assert " in source or b"assert(" in source:
            source = compile(source, self.path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
            rewrite(source, self.path)
        code: CodeType = compile(source, self.path, "exec", dont_inherit=True)
        return code


class Finder:
    @classmethod
    def find_spec(cls, name: str, _path: object = None, _target: object = None) -> "Any":
        return spec_from_file_location(name, paths[name], loader=TestLoader(name, paths[name])) if name in paths else None
