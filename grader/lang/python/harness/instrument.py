"""Compiles source so that it counts its steps, with every line where it was."""

import _ast as ast

import bindings
import calls
import chance
import guard
import library
import meter
import operators
from bindings import FUNCTIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any

# The counter and its helpers go in as constants, which no name leads to. Strings
# with this prefix hold their places while the code is compiled.
PREFIX = "\0etude "
HELPERS: "dict[str, object]" = {
    "next": next,
    "type": type,
    "int": int,
    "tuple": tuple,
    "ticks": meter.ticks,
    "resolve": calls.resolve,
    "inspected": guard.inspected,
    "without_addresses": chance.without_addresses,
    **operators.OPERATORS,
    **{
        name: getattr(operators, name)
        for name in ("copied", "hashed", "consumed", "formatted", "contains", "appended", "concatenated", "Edited")
    },
}
CONSTANTS = {PREFIX + name: helper for name, helper in HELPERS.items()}

OPERATOR_NAMES = {
    getattr(ast, node): name
    for node, name in zip(
        "Add Sub Mult Div FloorDiv Mod Pow LShift RShift BitXor BitAnd BitOr Eq NotEq Lt LtE Gt GtE".split(),
        [*operators.ARITHMETIC, *operators.COMPARISONS],
        strict=True,
    )
}
PAID_BY_RESULT = (ast.Add, ast.BitOr, ast.LShift, ast.RShift)
FREE_BUILTINS, FREE_METHODS = set(library.FREE_BUILTINS.split()), set(library.FREE_METHODS.split())
# These cost a step for each item, which a generator expression takes itself.
CONSUMERS = {"sum", "min", "max", "any", "all", "list", "tuple", "set", "dict"}
# For these methods only the first argument matters, and the named helper charges for it.
BY_ARGUMENT = dict.fromkeys(("get", "add", "discard", "setdefault"), "hashed") | dict.fromkeys(
    ("startswith", "endswith"), "copied"
)
DISPLAYS = (ast.Tuple, ast.List, ast.Set)
# Annotations may be turned back into text, and patterns allow no calls.
UNTOUCHED = {"annotation", "returns", "pattern", "ctx", "op", "ops"}
SHORT = 30  # characters of an expression that is compiled twice, whatever it is
LOAD, STORE = ast.Load(), ast.Store()
prepare: "Callable[[Any, str], None] | None" = None  # gives a tracer each tree and its path first

# What is known of an expression's value, kept as the attribute `known` of its node.
ANYTHING, SCALAR, SMALL = range(3)  # a scalar is quick to hash and compare; a small number is quick to calculate with


def known(node: "Any") -> int:
    return getattr(node, "known", ANYTHING)


def make(kind: "Any", at: "Any", *fields: "Any") -> "Any":
    return kind(*fields, lineno=at.lineno, col_offset=at.col_offset, end_lineno=at.end_lineno, end_col_offset=at.end_col_offset)


def helper(name: str, at: "Any") -> "Any":
    # The compiler warns of a constant that is called, unless it stands in an `or`.
    constant = make(ast.Constant, at, PREFIX + name)
    return make(ast.BoolOp, at, ast.Or(), [constant, constant])


def call(name: str, at: "Any", *args: "Any") -> "Any":
    return make(ast.Call, at, helper(name, at), list(args), [])


def through(name: str, node: "Any") -> "Any":
    return call(name, node, node)


def tick(at: "Any") -> "Any":
    """Return `next(ticks)`, which is true."""
    return call("next", at, make(ast.Constant, at, PREFIX + "ticks"))


def has_type(name: "Any", kind: str) -> "Any":
    return make(ast.Compare, name, through("type", name), [ast.Is()], [helper(kind, name)])


def is_plain(node: "Any") -> bool:
    """Report whether an expression is short enough to be compiled twice."""
    if type(node) is ast.Attribute:
        return is_plain(node.value)
    if type(node) is ast.Subscript:
        return is_plain(node.value) and type(node.slice) is not ast.Call and not getattr(node.slice, "is_long", False)
    return type(node) is ast.Name or known(node) == SMALL


def is_short(node: "Any") -> bool:
    return bool(node.lineno == node.end_lineno and node.end_col_offset - node.col_offset <= SHORT)


def unless_small(name: "Any", other: "Any", plain: "Any", charged: "Any") -> "Any":
    """Choose the plain expression where a variable holds a small integer, which saves calling a helper."""
    if type(name) is not ast.Name or not is_plain(other):
        return charged
    below = make(ast.Compare, name, name, [ast.Lt()], [make(ast.Constant, name, (1 << 30) - 1)])
    return make(ast.IfExp, plain, make(ast.BoolOp, name, ast.And(), [has_type(name, "int"), below]), plain, charged)


def key(node: "Any") -> "Any":
    """Charge for hashing a value."""
    kind = type(node)
    if kind is ast.Tuple:
        node.elts = list(map(key, node.elts))
    elif kind is ast.Name and not known(node):
        return make(ast.IfExp, node, has_type(node, "tuple"), through("hashed", node), node)
    elif node and not known(node) and kind not in (ast.Slice, ast.Starred):
        return through("hashed", node)
    return node


def has_star(target: "Any") -> bool:
    parts = getattr(target, "elts", getattr(target, "patterns", ()))
    return any(type(part) is ast.Starred or (type(part) is ast.MatchStar and part.name) for part in parts)


class Rewriter:
    """Has a method for each type of node that it changes, which gets the node once its children are done."""

    def __init__(self, statements: "list[Any]") -> None:
        self.local = {statement: bindings.find(statement) for statement in statements}
        self.everywhere: dict[str, str] = {}
        for names in self.local.values():
            for name, meaning in names.items():
                bindings.bind(self.everywhere, name, meaning)
        self.names = self.everywhere

    def rewrite(self, node: "Any") -> "Any":
        kind, outer = type(node), self.names
        if kind in FUNCTIONS and node in self.local:
            self.names = self.everywhere | self.local[node]
        if kind is ast.Assign and self.is_self_addition(node):
            added = node.value
            added.left, added.right = self.rewrite(added.left), self.rewrite(added.right)
            added.right = self.addend("concatenated", added.left, added.right)
            return node
        if kind is not ast.Name and kind is not ast.Constant:
            for field in node._fields:
                if field not in UNTOUCHED:
                    child = getattr(node, field, None)
                    if type(child) is list:
                        child[:] = [self.rewrite(item) if isinstance(item, ast.AST) else item for item in child]
                    elif isinstance(child, ast.AST):
                        setattr(node, field, self.rewrite(child))
        self.names = outer
        change = CHANGES.get(kind)
        return (change and change(self, node)) or node

    def is_self_addition(self, node: "Any") -> bool:
        """Report whether it is `a = a + b`, in which CPython lets a string grow in place."""
        value, target = node.value, node.targets[0]
        adds = type(value) is ast.BinOp and type(value.op) is ast.Add and type(value.left) is type(target) is ast.Name
        return adds and len(node.targets) == 1 and value.left.id == target.id

    def addend(self, name: str, left: "Any", right: "Any") -> "Any":
        return right if known(right) == SMALL else unless_small(left, right, right, call(name, right, left, right))

    def on_Name(self, node: "Any") -> None:
        if self.names.get(node.id) == bindings.SMALL:
            node.known = SMALL

    def on_Constant(self, node: "Any") -> None:
        node.known = SMALL if bindings.is_small_literal(node) else SCALAR

    def on_For(self, node: "Any") -> None:
        node.body.insert(0, make(ast.Expr, node.body[0], tick(node.body[0])))

    on_AsyncFor = on_While = on_For

    def on_FunctionDef(self, node: "Any") -> None:
        first = node.body[0]
        documented = type(first) is ast.Expr and type(first.value) is ast.Constant
        node.body.insert(documented, make(ast.Expr, first, tick(first)))

    on_AsyncFunctionDef = on_FunctionDef

    def on_ClassDef(self, node: "Any") -> None:
        if all(getattr(base, "id", "") == "object" for base in node.bases):
            node.decorator_list.insert(0, helper("without_addresses", [*node.decorator_list, node][0]))

    def on_Lambda(self, node: "Any") -> None:
        node.body = make(ast.BoolOp, node, ast.And(), [tick(node), node.body])

    def on_comprehension(self, node: "Any") -> None:
        node.ifs.insert(0, tick(node.iter))

    def on_UnaryOp(self, node: "Any") -> "Any":
        if type(node.op) is ast.Not or known(node.operand) == SMALL:
            node.known = SMALL
            return node
        return unless_small(node.operand, node.operand, node, through("copied", node))

    def on_BinOp(self, node: "Any") -> "Any":
        op, left, right = type(node.op), node.left, node.right
        small_left, small_right = known(left) == SMALL, known(right) == SMALL
        if op is ast.MatMult:
            return node
        if small_left and (small_right or op in (ast.Div, ast.FloorDiv, ast.Mod, ast.RShift)) and op not in (ast.Pow, ast.LShift):
            node.known = SMALL
            return node
        if (small_left or small_right) and op in (ast.Add, ast.Sub, ast.BitAnd):
            node.known = SCALAR
            return node
        charged = through("copied", node) if op in PAID_BY_RESULT else call(OPERATOR_NAMES[op], node, left, right)
        if op not in (ast.Pow, ast.LShift) and (op is not ast.Mult or small_right):
            charged = unless_small(left, right, node, charged)
        if op in (ast.Div, ast.FloorDiv, ast.Mod, ast.LShift, ast.RShift):
            charged.known = SCALAR
        return charged

    def on_AugAssign(self, node: "Any") -> "Any":
        op, target = type(node.op), node.target
        if op is ast.MatMult or (op in (ast.Add, ast.Sub) and known(node.value) == SMALL):
            return node
        name = "i" + OPERATOR_NAMES[op].rstrip("_")
        if type(target) is ast.Name:
            old = make(ast.Name, target, target.id, LOAD)
            if op is ast.Add:
                node.value = self.addend("appended", old, node.value)
                return node
            return make(ast.Assign, node, [target], call(name, node, old, node.value))
        # The target's parts must be evaluated once, so they wait in variables.
        held, parts = [], [(target.value, "__etude_owner__")]
        if type(target) is ast.Subscript:
            if any(type(part) in (ast.Slice, ast.Starred) for part in [target.slice, *getattr(target.slice, "elts", ())]):
                return node
            parts.append((target.slice, "__etude_key__"))
        for part, variable in parts:
            held.append(make(ast.Assign, part, [make(ast.Name, part, variable, STORE)], part))
        fields = [make(ast.Name, part, variable, LOAD) for part, variable in parts] + [getattr(target, "attr", None)]
        old, new = (make(type(target), target, *fields[:2], context) for context in (LOAD, STORE))
        assign = make(ast.Assign, node, [new], call(name, node, old, node.value))
        forget = make(ast.Delete, node, [make(ast.Name, node, variable, ast.Del()) for _, variable in parts])
        return make(ast.If, node, make(ast.Constant, node, True), [*held, assign, forget], [])

    def on_Compare(self, node: "Any") -> "Any":
        op, left, right = type(node.ops[0]), node.left, node.comparators[0]
        changed = node
        if len(node.ops) > 1:  # only the last operand can be looked at without changing what is evaluated
            if type(node.ops[-1]) in (ast.Eq, ast.NotEq) and not known(node.comparators[-1]):
                node.comparators[-1] = through("copied", node.comparators[-1])
        elif type(right) in DISPLAYS or op in (ast.Is, ast.IsNot):
            pass
        elif op in (ast.In, ast.NotIn):
            changed = call("contains", node, left, right)
            changed = changed if op is ast.In else make(ast.UnaryOp, node, ast.Not(), changed)
        elif not known(left) and not known(right) and type(left) not in DISPLAYS:
            changed = call(OPERATOR_NAMES[op], node, left, right)
            if type(left) is not ast.Name:
                changed = unless_small(right, left, node, changed)
            elif is_plain(right) or is_short(right):  # an integer on the left is free, whatever its size
                changed = make(ast.IfExp, node, has_type(left, "int"), node, changed)
                changed.is_long = not is_plain(right)
        changed.known = SCALAR
        return changed

    def on_Subscript(self, node: "Any") -> "Any":
        sliced = type(node.slice) is ast.Slice or getattr(node.slice, "is_slice", False)
        if sliced and type(node.ctx) is ast.Load:
            return through("copied", node)
        if sliced or type(node.ctx) is ast.Del:
            node.value = through("Edited", node.value)
        else:
            node.slice = key(node.slice)
        return node

    def on_Attribute(self, node: "Any") -> None:
        if node.attr in guard.INTERNALS:
            node.value = through("inspected", node.value)

    def on_Starred(self, node: "Any") -> None:
        if type(node.ctx) is ast.Load:
            node.value = through("consumed", node.value)

    def on_keyword(self, node: "Any") -> None:
        if node.arg is None:
            node.value = through("consumed", node.value)

    def on_Assign(self, node: "Any") -> None:
        if any(map(has_star, node.targets)):
            node.value = through("consumed" if len(node.targets) == 1 else "copied", node.value)

    def on_Match(self, node: "Any") -> None:
        if any(has_star(case.pattern) for case in node.cases):
            node.subject = through("copied", node.subject)

    def on_Dict(self, node: "Any") -> None:
        node.values = [value if name else through("copied", value) for name, value in zip(node.keys, node.values, strict=True)]
        node.keys = list(map(key, node.keys))

    def on_Set(self, node: "Any") -> None:
        node.elts = list(map(key, node.elts))

    def on_SetComp(self, node: "Any") -> None:
        node.elt = key(node.elt)

    def on_DictComp(self, node: "Any") -> None:
        node.key = key(node.key)

    def on_FormattedValue(self, node: "Any") -> None:
        if known(node.value) != SMALL:
            node.value = through("formatted", node.value)

    def on_Call(self, node: "Any") -> None:
        function, args = node.func, node.args
        if type(function) is ast.Name:
            name, meaning = function.id, self.names.get(function.id)
            if meaning == bindings.CACHED:
                node.args = list(map(key, args))
            if meaning in (bindings.OWN, bindings.CACHED) or (meaning is None and self.is_free_builtin(name, node)):
                return
        elif type(function) is ast.Attribute:
            name, owner = function.attr, getattr(function.value, "id", "")
            if owner == "self" and self.everywhere.get(name) == bindings.OWN:
                return
            if self.names.get(owner) != bindings.IMPORTED:
                if name in FREE_METHODS or (name == "pop" and not args):
                    return
                if name in BY_ARGUMENT and args and type(args[0]) is not ast.Starred:
                    args[0] = key(args[0]) if BY_ARGUMENT[name] == "hashed" else through(BY_ARGUMENT[name], args[0])
                    return
            if node.lineno != function.end_lineno:  # Python reports a method's call at its name
                node.lineno, node.col_offset = function.end_lineno, 0
        node.func = through("resolve", function)

    def is_free_builtin(self, name: str, node: "Any") -> bool:
        args = node.args
        if name in ("len", "ord"):
            node.known = SMALL
        node.is_slice = name == "slice"
        if name in FREE_BUILTINS:
            return True
        if node.keywords or any(type(arg) is ast.Starred for arg in args):
            return False
        if name in CONSUMERS and (not args or (len(args) == 1 and type(args[0]) is ast.GeneratorExp)):
            return True
        return (name in ("min", "max") and len(args) > 1) or (name == "zip" and len(args) < 4)


CHANGES = {getattr(ast, name[3:]): method for name, method in vars(Rewriter).items() if name.startswith("on_")}


def link(code: "CodeType") -> "CodeType":
    constants = [
        link(constant)
        if type(constant) is type(code)
        else CONSTANTS.get(constant, constant)
        if type(constant) is str
        else constant
        for constant in code.co_consts
    ]
    return code.replace(co_consts=tuple(constants))


def counted(source: "Any", filename: str, mode: str = "exec", flags: int = 0) -> "CodeType":
    tree = compile(source, filename, mode, flags | ast.PyCF_ONLY_AST, dont_inherit=True)
    if prepare:
        prepare(tree, filename)
    tree = Rewriter(tree.body if type(tree.body) is list else [tree.body]).rewrite(tree)
    return link(compile(tree, filename, mode, flags, dont_inherit=True))
