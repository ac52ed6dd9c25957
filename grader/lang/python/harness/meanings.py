"""Works out what an expression may be, for the module outline. The order of statements plays no part.

The kinds of value, each with what goes with it:

    data                    a list, a dict or the like, and so no object of the solution's
    text      the string
    item      a value       a container that holds it
    names     a value       the dict of its attributes
    function  its Part
    class, instance, super, module      the Scope, which is the solution's own
    library   a name        as "builtins.sorted", "heapq.heappush" or the method ".sort"; "" holds the modules

An expression of which nothing is known has no value.
"""

import _ast as ast
import sys

from scopes import COMPREHENSIONS, Scope, Variable, Walker, Where

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from scopes import Value

DATA: "Value" = ("data", None)
CONTAINERS = {f"builtins.{name}" for name in ("list", "dict", "set", "frozenset", "tuple", "str", "sorted", "bytearray")}
CONTAINERS |= {f"collections.{name}" for name in ("deque", "defaultdict", "Counter", "OrderedDict")}
MAX_VALUES, MAX_TEXTS, MAX_TEXT = 50, 8, 1000  # which bound the work on a huge source


def of_kind(kind: str, values: "Iterable[Value]") -> "list[Any]":
    return [payload for each, payload in values if each == kind]


def holding(values: "Iterable[Value]") -> "set[Value]":
    return {DATA} | {("item", value) for value in values if value[0] != "item"}


class Meanings:
    def __init__(self, code: Walker) -> None:
        self.code = code
        self.known: dict[object, set[Value]] = {}

    def once(self, key: object, find: "Callable[[], set[Value]]") -> "set[Value]":
        if key not in self.known:
            self.known[key] = set()  # for what is defined by itself
            self.known[key] = find()
        return self.known[key]

    def of(self, node: "Any", where: Where) -> "set[Value]":
        return self.once(node, lambda: self.evaluate(node, where))

    def of_all(self, nodes: "Iterable[Any]", where: Where) -> "set[Value]":
        return {value for node in nodes for value in self.of(node, where)}

    def of_variable(self, variable: Variable) -> "set[Value]":
        if variable not in self.known:
            values = self.known[variable] = set(variable.values)
            for source in variable.sources:
                if len(values) < MAX_VALUES:
                    values |= self.flow(*source)
        return set(self.known[variable])

    def flow(self, how: str, source: "Any", where: Where) -> "set[Value]":
        if how == "import":
            return self.imported(source)
        values = self.of(source, where)
        if how == "argument":  # a function that is handed in counts as the caller's, or all callers would share it
            return {value for value in values if value[0] in ("data", "text", "instance")}
        if how == "holder":
            return holding(values) - {DATA}
        return set(of_kind("item", values)) if how == "item" else values

    def imported(self, name: str) -> "set[Value]":
        module, _, member = name.rpartition(".")
        if name == "__main__" and self.code.main:
            return {("module", self.code.main)}
        if name in self.code.modules:
            return {("module", self.code.modules[name])}
        return self.members(self.imported(module), member) if module else {("library", name.lstrip("_"))}

    def variable(self, name: str, where: Where) -> "Variable | None":
        """Return the solution's variable that a name stands for. While it loads, that must be bound already."""
        variable = where.scope.find(name)
        if variable and where.statement and variable.statement >= where.statement and hasattr(sys.modules["builtins"], name):
            is_late = variable.statement > where.statement or any(
                getattr(source, "id", "") == name for _, source, _ in variable.sources
            )
            return None if is_late else variable
        return variable

    def of_name(self, name: str, where: Where) -> "set[Value]":
        if variable := self.variable(name, where):
            return self.of_variable(variable)
        if name == "__builtins__":
            return {("library", "builtins"), ("names", ("library", "builtins"))}
        starred = {value for module, _ in where.scope.module.stars for value in self.members(self.imported(module), name)}
        own = {value for value in starred if value[0] != "library"}
        return own or ({("library", "builtins." + name)} if hasattr(sys.modules["builtins"], name) else starred)

    def texts(self, node: "Any", where: Where) -> list[str]:
        """Return the strings that an expression may be, with _ for any piece that is not known."""
        return sorted(of_kind("text", self.of(node, where)))[:MAX_TEXTS] or ["_"]

    def joined(self, pieces: "list[Any]", where: Where) -> "set[Value]":
        texts = [""]
        for piece in pieces:
            texts = [(text + more)[:MAX_TEXT] for text in texts for more in self.texts(piece, where)][:MAX_TEXTS]
        return {("text", text) for text in texts}

    def evaluate(self, node: "Any", where: Where) -> "set[Value]":
        kind = type(node)
        if kind is ast.Name:
            return self.of_name(node.id, where)
        if kind is ast.Attribute:
            return self.members(self.of(node.value, where), node.attr)
        if kind is ast.Constant:
            return {("text", node.value)} if type(node.value) is str else set()
        if kind is ast.Call:
            return {value for callee in list(self.of(node.func, where)) for value in self.result(callee, node, where)}
        if kind is ast.Subscript:
            whole = self.of(node.value, where)
            if type(node.slice) is ast.Slice:
                return whole
            return {*of_kind("item", whole), *self.named(of_kind("names", whole), node.slice, where)}
        if kind in (ast.List, ast.Tuple, ast.Set, ast.Dict):
            return holding(self.of_all(node.values if kind is ast.Dict else node.elts, where))
        if kind in COMPREHENSIONS:
            return holding(self.of(node.value if kind is ast.DictComp else node.elt, self.code.inner.get(node, where)))
        if kind is ast.BinOp:
            return self.of_operation(node, where)
        if kind is ast.JoinedStr:
            return self.joined(node.values, where)
        if kind is ast.Lambda and node in self.code.lambdas:
            return {("function", self.code.lambdas[node])}
        if kind in (ast.NamedExpr, ast.FormattedValue, ast.Await):
            return self.of(node.value, where)
        return self.of_all([node.body, node.orelse] if kind is ast.IfExp else node.values if kind is ast.BoolOp else [], where)

    def of_operation(self, node: "Any", where: Where) -> "set[Value]":
        values = self.of_all((node.left, node.right), where)
        if not of_kind("text", values):
            return values
        if type(node.op) is ast.Add:
            return self.joined([node.left, node.right], where)
        return {("text", text.replace("%", "_")) for text in self.texts(node.left, where)}

    def named(self, owners: "Iterable[Value]", name: "Any", where: Where) -> "set[Value]":
        """Return the members that an expression names. One that is not known may be any of the solution's own."""
        found: set[Value] = set()
        for owner in list(owners):
            for text in self.texts(name, where):
                members = self.members([owner], text)
                if "_" in text and owner[0] in ("module", "class", "instance") and not of_kind("function", members):
                    start = text.partition("_")[0]
                    variables = [each for name, each in owner[1].variables.items() if name.startswith(start) and name != "main"]
                    members = {("item", value) for each in variables for value in each.values}
                found |= members
        return found

    def result(self, callee: "Value", call: "Any", where: Where) -> "set[Value]":
        kind, what = callee
        if kind == "function":
            return self.of_variable(what.result)
        if kind != "library":
            return {("instance", what)} if kind == "class" else set()
        args = [*call.args, None, None]
        if what in CONTAINERS:
            return {DATA}
        if what == "builtins.getattr":
            return self.named(self.of(args[0], where) or [("unknown", None)], args[1], where)
        if what in (".__getattribute__", ".get"):
            owners = self.of(getattr(call.func, "value", None), where)
            if what == ".get":
                return {*of_kind("item", owners), *self.named(of_kind("names", owners), args[0], where)}
            return self.named([DATA], call.args[-1] if call.args else None, where)
        if what in ("operator.methodcaller", "operator.attrgetter"):
            return self.named([("unknown", None)], args[0], where)
        if what in ("builtins.__import__", "importlib.import_module", "importlib.__import__"):
            return self.named([("library", "")], args[0], where)
        if what in ("builtins.globals", "builtins.vars", "builtins.locals"):
            return {("names", value) for value in (self.of(args[0], where) if args[0] else [("module", where.scope.module)])}
        if what in (".format", ".values"):
            return self.of(getattr(call.func, "value", None), where)
        scope: Scope | None = where.scope
        while scope and scope.kind != "class":
            scope = scope.parent
        return {("super", scope)} if what == "builtins.super" and scope else set()

    def members(self, owners: "Iterable[Value]", name: str) -> "set[Value]":
        found: set[Value] = set()
        for kind, what in list(owners) or [("unknown", None)]:
            if name == "__dict__":
                found.add(("names", (kind, what)))
            elif kind == "module":
                found |= self.of_variable(what.variables[name]) if name in what.variables else set()
            elif kind == "library" and not what:
                found |= self.imported(name)
            elif kind == "library" and not what.startswith((".", "builtins.")):
                found.add(("names", ("library", "")) if (what, name) == ("sys", "modules") else ("library", f"{what}.{name}"))
            elif kind in ("class", "instance", "super", "unknown", "function"):
                found |= self.once((kind, what, name), lambda: self.own_members(kind, what, name))  # noqa: B023 (it is called at once)
            elif kind != "item":
                found.add(("library", "." + name))
        return found

    def own_members(self, kind: str, owner: "Any", name: str) -> "set[Value]":
        """Return the solution's methods and fields of that name, or else the library's method."""
        classes = [each for each in self.code.classes if name in each.variables]
        if kind == "function":
            classes = []
        elif kind != "unknown":
            classes = [each for each in self.ancestors(owner)[kind == "super" :] if each in classes][:1]
        variables = [each.variables[name] for each in classes]
        if name in self.code.fields and kind != "super":
            variables.append(self.code.fields[name])
        return {value for each in variables for value in self.of_variable(each)} if variables else {("library", "." + name)}

    def ancestors(self, own_class: Scope) -> list[Scope]:
        found = [own_class]
        for each in found:
            for base, where in each.bases:
                found += [parent for parent in of_kind("class", self.of(base, where)) if parent not in found]
        return found
