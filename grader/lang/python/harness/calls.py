"""Finds the rule by which a call of the standard library is charged.

A rule is called with the function and then its arguments, and makes the call. The general rule is that a call goes
once through its receiver and its arguments, and makes its result. The library's code is never looked into, so its
versions count alike.
"""

import sys
from _functools import partial  # type: ignore[import-not-found]
from _operator import methodcaller
from itertools import compress

import sizes
from meter import charge, ticks
from operators import copied
from sizes import FAMILIES, TEXT, reading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Rule = Callable[..., Any]

INTERPRETED = 4  # how many times dearer an item is where the library is written in Python

Function = type(copied)
Method: "Any" = type(FAMILIES.__missing__)
Builtin, Module = type(len), type(sys)
HEAP_TYPE = 1 << 9  # the flag of a class that is made at run time
NO_OWNER = (Module, type(None))
BOUND, UNBOUND = (Builtin, type([].__len__)), (type(list.count), type(list.__len__))

# The exceptions to the general rule, which the module library fills in. None is for what is free.
FUNCTIONS: "dict[str, Rule | None]" = {}  # by module and name
METHODS: "dict[str, Rule | None]" = {}  # by name alone
FREE_MODULES: set[str] = set()

# The solution's modules are taken out of this, since they count their own steps.
modules = set(sys.stdlib_module_names)
function_rules: "dict[tuple[Any, str], Rule | None]" = {}
method_rules: "dict[tuple[Any, str], Rule | None]" = {}
resolved: "dict[Any, Any]" = {}  # the functions and classes written in C, which cannot change


def general(function: "Any", /, *args: "Any", **options: "Any") -> "Any":
    passed, steps = [], reading(getattr(function, "__self__", None))
    for arg in args:
        if FAMILIES[type(arg)] == sizes.ITERATOR:
            arg = compress(arg, ticks)
        steps += reading(arg)
        passed.append(arg)
    if steps:
        charge(INTERPRETED * steps if type(function) in (Function, Method) else steps)
    return copied(function(*passed, **options))


def find_rule(module: object, name: str, is_method: bool) -> "Rule | None":
    package = module.partition(".")[0] if type(module) is str else ""
    if package not in modules:
        return None
    package = package.lstrip("_")
    if f"{package}.{name}" in FUNCTIONS and (not is_method or package == "re"):
        return FUNCTIONS[f"{package}.{name}"]
    if package in FREE_MODULES:
        return None
    default = None if name[:1] == "_" else general
    if "." in name:  # a method that was taken from its class gets its receiver as an argument
        return None if METHODS.get(name.rpartition(".")[2], default) is None else default
    return METHODS.get(name, default) if is_method else default


def bind_first(descriptor: "Any", /, *args: "Any", **options: "Any") -> "Any":
    """Call a method that was taken from its class, as in `map(str.lower, words)`."""
    if args and args[0] is not None and issubclass(type(args[0]), descriptor.__objclass__):
        return resolve(descriptor.__get__(args[0]))(*args[1:], **options)
    return descriptor(*args, **options)


def call_by_name(caller: "Any", /, *args: "Any", **options: "Any") -> "Any":
    """Do what an operator.methodcaller does."""
    if len(args) != 1 or options:
        return caller(*args, **options)
    make, passed = caller.__reduce__()  # make is a partial where the call has keywords
    if type(make) is partial:
        return resolve(getattr(args[0], make.args[0]))(*passed, **make.keywords)
    return resolve(getattr(args[0], passed[0]))(*passed[1:])


def resolve(function: "Any") -> "Any":
    """Return what to call in place of a function: itself, unless it is the library's and has a rule."""
    kind = type(function)
    if (kind is type or kind is Builtin) and function in resolved:
        return resolved[function]
    key: tuple[Any, str]
    if kind in BOUND and (owner := type(function.__self__)) not in NO_OWNER:
        key = owner, function.__name__
        if key not in method_rules:
            # A class of the solution's may have inherited the method.
            method_rules[key] = find_rule("builtins" if FAMILIES[owner] >= TEXT else owner.__module__, key[1], True)
        rule = method_rules[key]
    elif kind is Method and type(function.__func__) is Function:
        key = function.__module__, function.__name__
        if key not in method_rules:
            method_rules[key] = find_rule(*key, True)
        rule = method_rules[key]
    elif kind is Function or kind is Builtin or issubclass(kind, type):
        key = getattr(function, "__module__", None), function.__qualname__
        if key not in function_rules:
            is_error = isinstance(function, type) and issubclass(function, BaseException)
            function_rules[key] = None if is_error or "<locals>" in key[1] else find_rule(*key, False)
        rule = function_rules[key]
        if kind is Builtin or (kind is type and not function.__flags__ & HEAP_TYPE):
            resolved[function] = Method(rule, function) if rule else function
    elif kind is partial:
        return partial(resolve(function.func), *function.args, **function.keywords)
    elif kind is methodcaller:
        rule = call_by_name
    else:
        rule = bind_first if kind in UNBOUND else None
    return Method(rule, function) if rule else function
