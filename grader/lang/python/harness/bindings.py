"""Finds what a file's names stand for, so that code which can cost nothing is left as it is."""

import _ast as ast  # the ast module takes five times as long to import

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# What every binding of a name makes it. A name that is bound nowhere is a built-in.
UNKNOWN, SMALL, OWN, CACHED, IMPORTED = "unknown", "a small number", "a function or class", "a cached function", "imported"

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def is_call(node: "Any", name: str) -> bool:
    return type(node) is ast.Call and type(node.func) is ast.Name and node.func.id == name


def is_small_literal(node: "Any") -> bool:
    return type(node) is ast.Constant and isinstance(node.value, (int, float)) and node.value < 1 << 64


def is_cache(decorator: "Any") -> bool:
    decorator = getattr(decorator, "func", decorator)
    return getattr(decorator, "id", getattr(decorator, "attr", "")) in ("cache", "lru_cache")


def small_target(node: "Any") -> "Any":
    """Return the target to which a statement gives a small number, if any."""
    kind = type(node)
    if kind is ast.For or kind is ast.comprehension:
        if is_call(node.iter, "enumerate") and type(node.target) is ast.Tuple and node.target.elts:
            return node.target.elts[0]
        return node.target if is_call(node.iter, "range") else None
    if kind is ast.AugAssign:
        return node.target if type(node.op) in (ast.Add, ast.Sub) and is_small_literal(node.value) else None
    return node.targets[0] if is_small_literal(node.value) or is_call(node.value, "len") else None


def bind(names: dict[str, str], name: str, meaning: str) -> None:
    if names.setdefault(name, meaning) != meaning:
        names[name] = UNKNOWN


def find(root: "Any") -> dict[str, str]:
    """Return the meanings of the names that are bound anywhere in a statement."""
    names: dict[str, str] = {}
    small, pending = set(), [root]
    for node in pending:
        kind = type(node)
        if kind is ast.Name:
            if type(node.ctx) is ast.Store:
                bind(names, node.id, SMALL if node in small else UNKNOWN)
            continue
        if kind is ast.Constant or not issubclass(kind, ast.AST):
            continue
        if kind in (ast.For, ast.comprehension, ast.Assign, ast.AugAssign):
            small.add(small_target(node))
        elif kind in FUNCTIONS:
            bind(names, node.name, CACHED if any(map(is_cache, node.decorator_list)) else OWN)
        elif kind is ast.ClassDef:
            bind(names, node.name, UNKNOWN if node.bases else OWN)
        elif kind is ast.arg:
            bind(names, node.arg, UNKNOWN)
        elif kind is ast.alias:
            bind(names, node.asname or node.name, IMPORTED)
        elif kind is ast.MatchAs or kind is ast.MatchStar:
            bind(names, node.name or "_", UNKNOWN)
        for field in node._fields:
            child = getattr(node, field, None)
            if type(child) is list:
                pending += child
            elif child is not None:
                pending.append(child)
    return names
