"""Makes the lang.Outline of a solution, by which its rules are checked. The solution does not run in this process."""

import _ast as ast

import loader
from meanings import DATA, Meanings, of_kind
from scopes import FUNCTIONS, Part, Scope, Walker, Where

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from scopes import Value

RUNS_TEXT = {"builtins.eval", "builtins.exec", "builtins.compile"}
# These look at a function that they are given, and do not call it.
ONLY_LOOKS = {f"builtins.{name}" for name in ("getattr", "hasattr", "setattr", "id", "isinstance", "print", "type", "vars")}
SPECIAL_METHODS = {f"builtins.{name}": f"__{name}__" for name in ("hash", "iter", "len", "repr", "str")}


def parse(text: str) -> "list[Any]":
    """Return the statements of a text. One that cannot be parsed has none that could run."""
    try:
        tree: Any = compile(text, "", "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
    except (SyntaxError, ValueError):
        return []
    return list(tree.body)


class Linker:
    """Gives each part its uses and its links."""

    def __init__(self, code: Walker) -> None:
        self.code, self.meanings = code, Meanings(code)
        self.evaluated: set[tuple[Part, str]] = set()
        for own_class in code.classes:
            for ancestor in self.meanings.ancestors(own_class):
                for kind, receiver in ancestor.receivers:
                    receiver.values.add((kind, own_class))

    def link(self) -> None:
        for node, where in self.code.loads:
            if type(node) is ast.Call:
                self.pass_arguments(node, where)
        self.meanings.known.clear()
        for node, where in self.code.changes:
            while type(node) in (ast.Attribute, ast.Subscript):
                node = node.value
            variable = where.statement and type(node) is ast.Name and where.scope.find(node.id)
            if variable and not any(how == "import" for how, _, _ in variable.sources):
                variable.parts.append(where.part)
        for node, where in self.code.loads:  # to which text that is evaluated adds
            self.load(node, where)
        for name, line, part in self.code.imports:
            self.note(self.meanings.imported(name), part, line)

    def callees(self, values: "Iterable[Value]") -> list[Part]:
        found = of_kind("function", values)
        for kind, what in values:
            for name in {"class": ("__init__", "__post_init__"), "instance": ("__call__",)}.get(kind, ()):
                found += of_kind("function", self.meanings.members([(kind, what)], name))
        return found

    def pass_arguments(self, call: "Any", where: Where) -> None:
        for callee in self.callees(self.meanings.of(call.func, where)):
            for parameter, arg in zip(callee.parameters, call.args, strict=False):
                parameter.sources.append(("argument", arg, where))

    def note(self, values: "Iterable[Value]", part: Part, line: int) -> None:
        for kind, what in values:
            if kind == "library":
                part.use(what.removeprefix("builtins."), line)
            elif kind == "function":
                is_property = "property" in what.decorators or "cached_property" in what.decorators
                part.link(what, line, "may call" if is_property else "names")
            elif kind == "item" and what[0] == "function":
                part.link(what[1], line)

    def load(self, node: "Any", where: Where) -> None:
        kind, part, line = type(node), where.part, where.line_of(node)
        self.note(self.meanings.of(node, where), part, line)
        variables = []
        if kind is ast.Name:
            variables = [self.meanings.variable(node.id, where) or self.starred(node.id, where)]
        elif kind is ast.Attribute:
            variables = [module.variables.get(node.attr) for module in of_kind("module", self.meanings.of(node.value, where))]
        elif kind is ast.Call:
            self.call(node, where)
        elif kind is ast.Compare and type(node.ops[0]) in (ast.In, ast.NotIn):
            self.call_special("__contains__", node.comparators[0], where)
        for variable in filter(None, variables):
            for other in variable.parts:
                part.link(other)

    def starred(self, name: str, where: Where) -> "Any":
        modules = (self.code.modules.get(module) for module, _ in where.scope.module.stars)
        return next((module.variables[name] for module in modules if module and name in module.variables), None)

    def call_special(self, name: str, receiver: "Any", where: Where) -> None:
        for value in list(self.meanings.of(receiver, where)):
            if value[0] == "instance":
                for method in of_kind("function", self.meanings.members([value], name)):
                    where.part.link(method, where.line_of(receiver), "calls")

    def call(self, node: "Any", where: Where) -> None:
        values, line = self.meanings.of(node.func, where), where.line_of(node.func)
        library, callees = set(of_kind("library", values)), self.callees(values)
        if library.isdisjoint(ONLY_LOOKS):
            callees += of_kind("function", self.meanings.of_all([*node.args, *(each.value for each in node.keywords)], where))
        # A function that has no name recurs by being handed itself, as in `again(again, n - 1)`.
        if type(node.func) is ast.Name and not values and node.func.id in [getattr(arg, "id", "") for arg in node.args]:
            callees.append(where.part)
        # Of an object that is not known, any method of the name may be meant, or none of them.
        is_guess = (
            type(node.func) is ast.Attribute and bool(self.callees(values)) and not self.meanings.of(node.func.value, where)
        )
        for callee in callees:
            where.part.link(callee, line, "may call" if is_guess else "calls")
        for name in library if node.args else ():
            if name in SPECIAL_METHODS:
                self.call_special(SPECIAL_METHODS[name], node.args[0], where)
            for text in self.meanings.texts(node.args[0], where) if name in RUNS_TEXT else ():
                if (where.part, text) not in self.evaluated:
                    self.evaluated.add((where.part, text))
                    self.code.walk(parse(text.lstrip(" \t")), Where(where.scope, where.part, where.statement, line))


def enter_functions(linker: Linker, module: Scope, entries: "dict[str, Part]", structs: bool) -> None:
    for name, entry in entries.items():
        top, _, method = name.partition(".")
        where = Where(module, entry)
        if not (variable := module.variables.get(top) or linker.starred(top, where)):
            continue
        values = linker.meanings.of_variable(variable)
        if method:
            values = linker.meanings.members(values, method)
        for part in variable.parts:
            entry.link(part)
            entry.file, entry.line = part.file, part.line
        linker.note(values, entry, entry.line)
        for function in [] if structs else linker.callees(values):
            for parameter in function.parameters:
                parameter.values.add(DATA)
    linker.meanings.known.clear()


def outline(files: list[list[str]], mode: str, functions: list[str], structs: bool) -> list[list[str]]:
    """Return a row for each part, followed by rows for its uses and links: a kind, a name or a number, a file and a line.

    structs says that an argument of the functions may be of a class that the solution defines.
    """
    code = Walker()
    load = code.part("", 0)
    entries = {name: code.part("", 0) for name in functions}
    sources = [(name, text, Scope("module", None)) for name, text in files if name.endswith(".py") or name == files[0][0]]
    code.modules = {loader.module_name(name): module for name, _, module in sources if len(files) > 1}
    first = sources[0][2]
    code.main = first if mode == "program" else None
    for name, text, module in sources:
        code.top(parse(text), module, name)
    linker = Linker(code)
    if mode == "function":
        enter_functions(linker, first, entries, structs)
    linker.link()
    for node, where in code.statements:
        is_definition = type(node) in (*FUNCTIONS, ast.ClassDef)
        if not is_definition:
            load.link(where.part)
        elif node.name != "main" and linker.callees(linker.meanings.of_all(node.decorator_list, where)):
            for part in where.scope.variables[node.name].parts:  # a decorator of the solution's may keep it anywhere
                load.link(part)
        if mode == "program" and not is_definition and type(node) not in (ast.Import, ast.ImportFrom):
            entries[functions[0]].link(where.part)
    if mode == "tests":  # they may call anything
        for scope in [*(module for _, _, module in sources), *code.classes]:
            for name, variable in scope.variables.items():
                for part in (
                    variable.parts if name != "main" and not any(how == "import" for how, _, _ in variable.sources) else ()
                ):
                    entries[functions[0]].link(part)
    rows = []
    for part in code.parts:
        rows.append(["function" if part.is_function else "part", "", part.file, str(part.line)])
        rows += [[kind, about, part.file, str(line)] for kind, about, line in part.facts]
    return rows
