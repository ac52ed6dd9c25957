"""Moves the tests for small integers out of loops, where they take longer than the arithmetic that they guard.

A statement with a loop gets a second form, for when the variables that it tests and that never change are all small.
That form leaves out only what would have charged nothing, so both count alike.
"""

import _ast as ast

from bindings import FUNCTIONS
from operators import SMALL_BITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

VARIABLE_BITS = 30
LOOPS = {ast.For, ast.While, ast.comprehension}
SINGLE = {*FUNCTIONS, ast.ClassDef, ast.Global, ast.Nonlocal}  # a statement that holds one of these is not repeated
BOUNDED = (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod)  # the result has no more bits than both operands together


def nodes_of(root: "Any") -> "list[Any]":
    nodes = [root]
    for node in nodes:
        if type(node) is not ast.Name and type(node) is not ast.Constant:
            for field in node._fields:
                child = getattr(node, field, None)
                nodes += [item for item in (child if type(child) is list else [child]) if isinstance(item, ast.AST)]
    return nodes


def bound_names(node: "Any") -> "list[str]":
    """Return the names that a node may bind or unbind."""
    if type(node) is ast.Name:
        return [] if type(node.ctx) is ast.Load else [node.id]
    if type(node) is ast.Global or type(node) is ast.Nonlocal:
        return node.names
    name = getattr(node, "asname", None) or getattr(node, "name", None) or getattr(node, "rest", None)
    return [node.arg] if type(node) is ast.arg else [name.partition(".")[0]] if type(name) is str else []


def bits(node: "Any", small: "dict[str, Any]") -> int:
    """Return the most bits that a value has, or SMALL_BITS if it may be anything but an integer."""
    while hasattr(node, "plain"):
        node = node.plain
    if type(node) is ast.Name and node.id in small:
        return VARIABLE_BITS
    if type(node) is ast.Constant and type(node.value) is int:
        return node.value.bit_length() + 1
    if type(node) is ast.BinOp and type(node.op) in BOUNDED and (left := bits(node.left, small)) < SMALL_BITS:
        return left + bits(node.right, small)
    return SMALL_BITS


def simplified(node: "Any", small: "dict[str, Any]") -> "Any":
    """Return a copy without the charges that small variables rule out."""
    if type(node) is list:
        return [simplified(item, small) for item in node]
    if not isinstance(node, ast.AST) or type(node) is ast.Name or type(node) is ast.Constant or not node._fields:
        return node
    if hasattr(node, "plain") and (getattr(node, "tested", "") in small or bits(node, small) < SMALL_BITS):
        return simplified(node.plain, small)
    copy = type(node)(*[simplified(getattr(node, field, None), small) for field in node._fields])
    for place in node._attributes:
        setattr(copy, place, getattr(node, place))
    return copy


def hoist(function: "Any", choose: "Callable[[list[str], Any, Any], Any]") -> None:
    """Change a function that has been rewritten. choose makes a statement of the variables and the two forms."""
    parts = [nodes_of(statement) for statement in function.body]
    bindings = [name for nodes in (nodes_of(function.args), *parts) for node in nodes for name in bound_names(node)]
    # These have a value by the time of the statement at hand.
    assigned = {arg.arg for arg in (*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs)}
    for place, nodes in enumerate(parts):
        statement, kinds = nodes[0], set(map(type, nodes))
        if kinds & LOOPS and not kinds & SINGLE:
            tested = [getattr(node, "tested", "") for node in nodes]
            if small := dict.fromkeys(name for name in tested if name in assigned and bindings.count(name) == 1):
                function.body[place] = choose(list(small), simplified(statement, small), statement)
        if type(statement) is ast.Assign:
            assigned.update(getattr(name, "id", "") for target in statement.targets for name in getattr(target, "elts", [target]))
            assigned.discard("")
