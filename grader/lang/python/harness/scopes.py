"""Walks a solution's code, for the module outline: its parts, its variables, and the expressions that it evaluates."""

import _ast as ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # What an expression may be: a kind, which the module meanings lists, and what that kind calls for.
    Value = tuple[str, Any]

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Part:
    """As lang.Part. A function also has its parameters, its decorators' names, and a variable for its result."""

    def __init__(self, number: int, file: str, line: int, is_function: bool) -> None:
        self.number, self.file, self.line, self.is_function = number, file, line, is_function
        self.facts: dict[tuple[str, str, int], None] = {}
        self.parameters: list[Variable] = []
        self.decorators: list[str] = []
        self.result = Variable()

    def use(self, name: str, line: int) -> None:
        self.facts["use", name, line] = None

    def link(self, other: "Part", line: int = 0, how: str = "names") -> None:
        """how is a lang.LinkKind."""
        self.facts[how, str(other.number), line] = None


class Variable:
    def __init__(self) -> None:
        self.values: set[Value] = set()
        self.sources: list[tuple[str, Any, Where]] = []  # how it gets a value from an expression, as in Meanings.flow
        self.parts: list[Part] = []  # that define it, or that fill it while the source loads
        self.statement = 0  # the number of the part that first binds it, outside any function


class Scope:
    def __init__(self, kind: str, parent: "Scope | None", name: str = "") -> None:
        self.kind, self.parent, self.name = kind, parent, name
        self.module: Scope = parent.module if parent else self
        self.variables: dict[str, Variable] = {}
        self.outer: dict[str, Scope] = {}  # where to look for the names that are declared global or nonlocal
        self.bases: list[tuple[Any, Where]] = []
        self.receivers: list[tuple[str, Variable]] = []  # the first parameters of a class's methods, with their kind of value
        self.stars: list[tuple[str, Part]] = []  # from which a module imports *

    def find(self, name: str) -> "Variable | None":
        scope: Scope | None = self
        while scope:
            if name in scope.variables and (scope is self or scope.kind != "class"):
                return scope.variables[name]
            scope = scope.outer.get(name, scope.parent)
        return None


class Where:
    """The place of some code. statement is the part that it loads with, or 0 inside a function."""

    def __init__(self, scope: Scope, part: Part, statement: int = 0, line: int = 0) -> None:
        self.scope, self.part, self.statement = scope, part, statement
        self.line = line  # of the call that evaluates it, if it is text

    def line_of(self, node: "Any") -> int:
        return self.line or int((type(node) is ast.Attribute and node.end_lineno) or node.lineno)


def truth(test: "Any", is_main: bool) -> "bool | None":
    """Return what a condition is in every run, if that is plain."""
    if type(test) is ast.Constant:
        return bool(test.value)
    if type(test) is ast.BoolOp and type(test.op) is ast.And and any(truth(each, is_main) is False for each in test.values):
        return False
    if type(test) is ast.Compare and len(test.ops) == 1 and type(test.ops[0]) in (ast.Eq, ast.NotEq):
        sides = (test.left, test.comparators[0])
        if any(getattr(side, "id", "") == "__name__" for side in sides) and any(
            getattr(side, "value", "") == "__main__" for side in sides
        ):
            return is_main == (type(test.ops[0]) is ast.Eq)
    return None


class Walker:
    def __init__(self) -> None:
        self.parts: list[Part] = []
        self.modules: dict[str, Scope] = {}
        self.main: Scope | None = None  # the module that runs as __main__
        self.statements: list[tuple[Any, Where]] = []  # at the top of the modules
        self.classes: list[Scope] = []
        self.fields: dict[str, Variable] = {}  # the attributes that are assigned, of whatever object
        self.loads: list[tuple[Any, Where]] = []
        self.imports: list[tuple[str, int, Part]] = []
        self.lambdas: dict[Any, Part] = {}
        self.inner: dict[Any, Where] = {}  # of each comprehension
        self.changes: list[tuple[Any, Where]] = []  # what is stored into or has a method called, outside any function

    def part(self, file: str, line: int, is_function: bool = False) -> Part:
        self.parts.append(Part(len(self.parts), file, line, is_function))
        return self.parts[-1]

    def top(self, body: "list[Any]", module: Scope, file: str) -> None:
        """Give each statement of a module a part, so that a function leads only to those that it needs."""
        for node in body:
            if type(node) is ast.If and (known := truth(node.test, module is self.main)) is not None:
                self.top(node.body if known else node.orelse, module, file)
            elif type(node) in (ast.Import, ast.ImportFrom) and len(node.names) > 1:
                fields = {name: getattr(node, name) for name in ("lineno", *node._fields)}
                self.top([type(node)(**fields | {"names": [alias]}) for alias in node.names], module, file)
            else:
                part = self.part(file, node.lineno)
                self.statements.append((node, where := Where(module, part, part.number)))
                self.walk(node, where)

    def walk(self, node: "Any", where: Where) -> None:
        if type(node) is list:
            for each in node:
                self.walk(each, where)
        elif isinstance(node, ast.AST):
            getattr(self, "on_" + type(node).__name__, self.children)(node, where)

    def children(self, node: "Any", where: Where) -> None:
        for field in node._fields:
            if field != "annotation":
                self.walk(getattr(node, field, None), where)

    def bind(self, name: str, where: Where) -> Variable:
        scope = where.scope
        if name in scope.outer:
            scope = scope.outer[name]
            if variable := scope.find(name):
                return variable
        variable = scope.variables.setdefault(name, Variable())
        if where.statement:
            variable.statement = variable.statement or where.statement
            variable.parts.append(where.part)
        return variable

    def assign(self, target: "Any", how: str, source: "Any", where: Where, source_where: "Where | None" = None) -> None:
        origin = (how, source, source_where or where)
        if type(target) is ast.Name:
            self.bind(target.id, where).sources.append(origin)
        elif type(target) is ast.Attribute:
            self.fields.setdefault(target.attr, Variable()).sources.append(origin)
        elif type(target) is ast.Subscript and how == "value":
            self.store(target.value, source, where)
        elif type(target) in (ast.Tuple, ast.List) and how == "value":
            paired = len(getattr(source, "elts", ())) == len(target.elts)
            for i, each in enumerate(target.elts):
                self.assign(each, "value" if paired else "item", source.elts[i] if paired else source, where)

    def store(self, container: "Any", source: "Any", where: Where) -> None:
        if type(container) is ast.Attribute:
            self.assign(container, "holder", source, where)
        elif type(container) is ast.Name and (variable := where.scope.find(container.id)):
            variable.sources.append(("holder", source, where))

    def on_Assign(self, node: "Any", where: Where) -> None:
        for target in getattr(node, "targets", None) or [node.target]:
            self.assign(target, "value", node.value, where)
        self.children(node, where)

    def on_AnnAssign(self, node: "Any", where: Where) -> None:
        if node.value:
            self.on_Assign(node, where)
        elif where.scope.kind == "class" and type(node.target) is ast.Name:
            self.fields.setdefault(node.target.id, Variable())

    def on_NamedExpr(self, node: "Any", where: Where) -> None:
        scope = where.scope
        while scope.kind == "comprehension" and scope.parent:
            scope = scope.parent
        self.assign(node.target, "value", node.value, Where(scope, where.part, where.statement), where)
        self.walk(node.value, where)

    def on_Name(self, node: "Any", where: Where) -> None:
        if type(node.ctx) is ast.Load:
            self.loads.append((node, where))
        elif type(node.ctx) is ast.Store:
            self.bind(node.id, where)
        elif where.scope.kind == "module":  # once it is deleted, the name is the built-in's again
            self.bind(node.id, where).values.add(("library", "builtins." + node.id))

    def on_Attribute(self, node: "Any", where: Where) -> None:
        if type(node.ctx) is ast.Load:
            self.loads.append((node, where))
        else:
            self.changes.append((node, where))
            if type(node) is ast.Attribute:
                self.fields.setdefault(node.attr, Variable())
        self.children(node, where)

    on_Subscript = on_Attribute

    def on_Compare(self, node: "Any", where: Where) -> None:
        self.loads.append((node, where))
        self.children(node, where)

    def on_Call(self, node: "Any", where: Where) -> None:
        self.loads.append((node, where))
        self.walk([node.func, node.args[:1] if getattr(node.func, "id", "") == "isinstance" else node.args, node.keywords], where)

    def on_Expr(self, node: "Any", where: Where) -> None:
        if type(node.value) is ast.Call and type(node.value.func) is ast.Attribute:
            self.changes.append((node.value.func, where))
            if node.value.func.attr in ("append", "add") and node.value.args:
                self.store(node.value.func.value, node.value.args[0], where)
        self.walk(node.value, where)

    def on_ExceptHandler(self, node: "Any", where: Where) -> None:
        if name := getattr(node, "name", None) or getattr(node, "rest", None):
            self.bind(name, where)
        self.children(node, where)

    on_MatchAs = on_MatchStar = on_MatchMapping = on_ExceptHandler

    def on_Global(self, node: "Any", where: Where) -> None:
        scope = where.scope
        if scope.parent:
            scope.outer |= dict.fromkeys(node.names, scope.module if type(node) is ast.Global else scope.parent)

    on_Nonlocal = on_Global

    def on_Import(self, node: "Any", where: Where) -> None:
        for alias in node.names:
            name, top = alias.name, alias.name.partition(".")[0]
            if type(node) is ast.ImportFrom:
                name = ".".join(filter(None, (node.module, name))).removesuffix(".*")
            self.imports.append((name, where.line_of(node), where.part))
            if alias.name == "*":
                where.scope.module.stars.append((name, where.part))
            else:
                whole = alias.asname or type(node) is ast.ImportFrom
                self.bind(alias.asname or top, where).sources.append(("import", name if whole else top, where))

    on_ImportFrom = on_Import

    def on_If(self, node: "Any", where: Where) -> None:
        known = truth(node.test, where.scope.module is self.main)
        self.walk([node.test, known is not False and node.body, known is not True and node.orelse], where)

    def on_For(self, node: "Any", where: Where) -> None:
        where.part.use("loop", where.line_of(node))
        if type(node) is not ast.While:
            self.assign(node.target, "item", node.iter, where)
        self.children(node, where)

    on_AsyncFor = on_While = on_For

    def on_ListComp(self, node: "Any", where: Where) -> None:
        where.part.use("loop", where.line_of(node))
        inner = self.inner[node] = Where(Scope("comprehension", where.scope), where.part, where.statement, where.line)
        for i, clause in enumerate(node.generators):
            self.assign(clause.target, "item", clause.iter, inner, inner if i else where)
            self.walk(clause.iter, inner if i else where)
            self.walk([clause.target, clause.ifs], inner)
        self.walk([getattr(node, field, None) for field in ("elt", "key", "value")], inner)

    on_SetComp = on_DictComp = on_GeneratorExp = on_ListComp

    def on_Return(self, node: "Any", where: Where) -> None:
        where.part.result.sources.append(("value", node.value, where))
        self.walk(node.value, where)

    def function(self, node: "Any", where: Where) -> Part:
        part = self.part(where.part.file, where.line_of(node), True)
        inside, head = (
            Where(Scope("function", where.scope), part, 0, where.line),
            Where(where.scope, part, where.statement, where.line),
        )
        args = node.args
        positional = args.posonlyargs + args.args
        part.parameters = [self.bind(arg.arg, inside) for arg in positional]
        for arg in filter(None, (args.vararg, args.kwarg, *args.kwonlyargs)):
            self.bind(arg.arg, inside)
        for arg, default in (
            *zip(positional[::-1], args.defaults[::-1], strict=False),
            *zip(args.kwonlyargs, args.kw_defaults, strict=True),
        ):
            self.bind(arg.arg, inside).sources.append(("value", default, head))
        self.walk([args.defaults, args.kw_defaults, getattr(node, "decorator_list", None)], head)
        self.walk(node.body, inside)
        if type(node) is ast.Lambda:
            part.result.sources.append(("value", node.body, inside))
        return part

    def on_Lambda(self, node: "Any", where: Where) -> None:
        self.lambdas[node] = self.function(node, where)
        where.part.link(self.lambdas[node])

    def on_FunctionDef(self, node: "Any", where: Where) -> None:
        part, variable = self.function(node, where), self.bind(node.name, where)
        part.decorators = [getattr(each, "id", getattr(each, "attr", "")) for each in node.decorator_list]
        variable.values.add(("function", part))
        variable.parts.append(part)
        if where.scope.kind == "class":
            if part.parameters and "staticmethod" not in part.decorators:
                where.scope.receivers.append(
                    ("class" if "classmethod" in part.decorators else "instance", part.parameters.pop(0))
                )
            if node.name.startswith("__") and node.name.endswith("__"):  # operators and the library call these unnamed
                where.part.link(part)

    on_AsyncFunctionDef = on_FunctionDef

    def on_ClassDef(self, node: "Any", where: Where) -> None:
        self.classes.append(scope := Scope("class", where.scope, node.name))
        scope.bases = [(base, where) for base in node.bases]
        self.walk([node.bases, node.keywords, node.decorator_list], where)
        self.walk(node.body, Where(scope, where.part, where.statement, where.line))
        self.bind(node.name, where).values.add(("class", scope))
