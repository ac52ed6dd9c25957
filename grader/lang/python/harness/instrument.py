"""Compiles source so that it counts its steps, with every line where it was."""

import _ast as ast  # the ast module takes five times as long to import
import builtins
import sys

import scans

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

# The counter and its helpers go in as constants, which no name leads to. These
# strings hold their places while the code is compiled.
NEXT, TICKS, CONTAINS, METHOD = "\0etude next", "\0etude ticks", "\0etude contains", "\0etude method"

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
LOOPS = (ast.For, ast.AsyncFor, ast.While)
LITERALS = (ast.Constant, ast.Tuple, ast.List, ast.Set)
# Annotations may be turned back into text, and patterns allow no calls.
UNTOUCHED = ("annotation", "returns", "pattern", "ctx", "op", "ops")


def placed(node: "Any", model: "Any") -> "Any":
    node.lineno = node.end_lineno = model.lineno
    node.col_offset = node.end_col_offset = model.col_offset
    return node


def tick(at: "Any") -> "Any":
    """Return `next(TICKS)`, which is true."""
    return call(NEXT, [placed(ast.Constant(TICKS), at)], at)


def call(helper: str, args: "list[Any]", at: "Any") -> "Any":
    # The compiler warns of a constant that is called, unless it stands in an `or`.
    constant = placed(ast.Constant(helper), at)
    return placed(ast.Call(placed(ast.BoolOp(ast.Or(), [constant, constant]), at), args, []), at)


def rewrite(node: "Any") -> "Any":
    """Count each function entry, loop turn and comprehension turn, and each scan."""
    for field in node._fields:
        if field not in UNTOUCHED:
            child = getattr(node, field, None)
            if isinstance(child, ast.AST):
                setattr(node, field, rewrite(child))
            elif type(child) is list:
                child[:] = [rewrite(item) if isinstance(item, ast.AST) else item for item in child]
    kind = type(node)
    if kind in LOOPS or kind in FUNCTIONS:
        first = node.body[0]
        documented = kind in FUNCTIONS and type(first) is ast.Expr and type(first.value) is ast.Constant
        node.body.insert(documented, placed(ast.Expr(tick(first)), first))
    elif kind is ast.Lambda:
        node.body = placed(ast.BoolOp(ast.And(), [tick(node), node.body]), node)
    elif kind is ast.comprehension:
        node.ifs.insert(0, tick(node.iter))
    elif kind is ast.Attribute and node.attr in scans.METHODS and type(node.ctx) is ast.Load:
        return call(METHOD, [node], node)
    elif kind is ast.Compare and is_search(node):
        found = call(CONTAINS, [node.left, node.comparators[0]], node)
        return found if type(node.ops[0]) is ast.In else placed(ast.UnaryOp(ast.Not(), found), node)
    return node


def is_search(node: "Any") -> bool:
    searches = len(node.ops) == 1 and type(node.ops[0]) in (ast.In, ast.NotIn)
    return searches and type(node.comparators[0]) not in LITERALS


def bind(code: "CodeType") -> "CodeType":
    helpers = {NEXT: next, TICKS: scans.ticks, CONTAINS: scans.contains, METHOD: scans.method}
    constants = [
        bind(constant) if type(constant) is type(code) else helpers.get(constant, constant) if type(constant) is str else constant
        for constant in code.co_consts
    ]
    return code.replace(co_consts=tuple(constants))


def counted(source: "Any", filename: str, mode: str = "exec") -> "CodeType":
    tree = compile(source, filename, mode, ast.PyCF_ONLY_AST, dont_inherit=True)
    return bind(compile(rewrite(tree), filename, mode, dont_inherit=True))


def runner(run: "Any") -> "Any":
    """Make eval or exec count the steps of the text that it is given."""

    def counting(source: "Any", /, *scopes: "Any", **options: "Any") -> "Any":
        if not any(scope is not None for scope in scopes) and not options:
            caller = sys._getframe(1)
            scopes = (caller.f_globals, caller.f_locals)
        # Plain arithmetic, the usual thing to evaluate, has nothing to count.
        if isinstance(source, str) and any(word in source for word in ("for", "while", "def", "lambda")):
            source = counted(source.lstrip(" \t") if run is eval else source, "<string>", run.__name__)
        return run(source, *scopes, **options)

    return counting


def compiler(source: "Any", filename: str, mode: str, *rest: "Any", **options: "Any") -> "Any":
    if rest or options:
        return compile(source, filename, mode, *rest, **options)
    return counted(source, filename, mode)


def counting_builtins() -> "dict[str, object]":
    """Return the builtins for a solution. Libraries keep the plain ones."""
    names = dict(vars(builtins), exit=sys.exit, quit=sys.exit, eval=runner(eval), exec=runner(exec), compile=compiler)
    return names | {function.__name__: scans.reducer(function) for function in (sum, min, max)}
