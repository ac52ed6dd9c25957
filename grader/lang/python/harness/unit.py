"""Lists and runs the tests of test files: unittest's cases, and plain functions and classes as pytest finds them."""

import _ast as ast
import os
import sys

from bindings import FUNCTIONS
from faults import Unbuilt
from tracing import walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    import unittest
    from collections.abc import Iterator
    from types import ModuleType
    from typing import Any

    Test = tuple[str, unittest.TestCase, Any]  # its name in its file, what runs it, and its function

__unittest = True  # unittest leaves this module out of its tracebacks

USUAL_RECURSION_LIMIT = 1000
GENERATOR, COROUTINE, ASYNC_GENERATOR = 0x20, 0x80, 0x200


def code_of(function: "Any") -> "Any":
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    return getattr(function, "__code__", code_of.__code__)


def cases(suite: "unittest.TestSuite") -> "Iterator[unittest.TestCase]":
    import unittest

    for test in suite:
        if isinstance(test, unittest.TestSuite):
            yield from cases(test)
        else:
            yield test


def call_hook(owner: object, name: str, subject: object) -> None:
    """Call a function such as setup_method, if it is there. Its parameter is optional."""
    if hook := getattr(owner, name, None):
        hook(*[subject][: code_of(hook).co_argcount - hasattr(hook, "__self__")])


def plain_case(module: "ModuleType", kind: "Any", name: str) -> "unittest.TestCase":
    """Wrap a function, or a method of a class that is no TestCase."""
    import contextlib
    import unittest

    def run() -> None:
        owner = kind() if kind else module
        function = getattr(owner, name)
        scopes = [(module, "module", module), (kind, "class", kind), (owner, "method" if kind else "function", function)]
        with contextlib.ExitStack() as stack:
            for holder, scope, subject in scopes:
                call_hook(holder, "setup_" + scope, subject)
                stack.callback(call_hook, holder, "teardown_" + scope, subject)
            if code_of(function).co_flags & COROUTINE:
                import asyncio

                asyncio.run(function())
            else:
                function()

    return unittest.FunctionTestCase(run)


def takes_nothing(function: "Any", given: int) -> bool:
    """Report whether a test can be called as it is. A decorator, such as mock.patch, may supply arguments."""
    code = getattr(function, "__code__", None)
    return not code or code.co_argcount - len(function.__defaults__ or ()) <= given


def collect(module: "ModuleType") -> "Iterator[Test]":
    import unittest

    for case in cases(unittest.defaultTestLoader.loadTestsFromModule(module)):
        yield case.id().removeprefix(module.__name__ + "."), case, getattr(case, case._testMethodName, None)
    if hasattr(module, "load_tests"):  # the file chooses for itself
        return
    for name, value in list(vars(module).items()):
        if getattr(value, "__module__", None) != module.__name__:
            continue
        if not isinstance(value, type):
            if name.startswith("test") and callable(value) and takes_nothing(value, 0):
                yield name, plain_case(module, None, name), value
        # A plain class that a TestCase inherits from runs as part of that.
        elif name.startswith("Test") and not any(
            issubclass(kind, unittest.TestCase) for kind in [value, *value.__subclasses__()]
        ):
            for method in dir(value):
                function = getattr(value, method) if method.startswith("test") else None
                if callable(function) and takes_nothing(function, 1) and takes_nothing(value.__init__, 1):  # type: ignore[misc]
                    yield f"{name}.{method}", plain_case(module, value, method), function


def check_none_dropped(file: str, module: "ModuleType", tests: "list[Test]") -> None:
    """Refuse a file with a test that would never run, or would pass without running."""
    import unittest

    for name, case, function in tests:
        awaits = isinstance(case, (unittest.IsolatedAsyncioTestCase, unittest.FunctionTestCase))
        code = getattr(function, "__code__", None)
        if code and code.co_flags & (GENERATOR | ASYNC_GENERATOR | (0 if awaits else COROUTINE)):
            why = "a test cannot yield, and an async method needs unittest.IsolatedAsyncioTestCase"
            raise Unbuilt(f"{file}:{code.co_firstlineno}: {name} would pass without running: {why}")
    with open(file, "rb") as source:
        tree = compile(source.read(), file, "exec", ast.PyCF_ONLY_AST)
    nodes = [tree, *walk(tree)]
    used = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
    running = {code_of(function).co_firstlineno for _, _, function in tests if code_of(function).co_filename == module.__file__}
    for parent in nodes:
        body = parent.body if type(getattr(parent, "body", None)) is list else []
        defined = [node for node in body if isinstance(node, (*FUNCTIONS, ast.ClassDef))]
        for index, node in enumerate(defined):
            if not isinstance(node, FUNCTIONS) or not node.name.startswith("test") or node.lineno in running:
                continue
            if any(later.name == node.name for later in defined[index + 1 :]):
                raise Unbuilt(f"{file}:{node.lineno}: {node.name} would never run, since a later test has its name; rename it")
            # What is decorated or named elsewhere may be a helper, or be run in some other way.
            overridden = type(parent) is ast.ClassDef and parent.name in used
            if not (node.decorator_list or node.name in used or overridden or hasattr(module, "load_tests")):
                how = "a test takes no arguments, and stands at the top of the file, in a TestCase or in a class named Test..."
                raise Unbuilt(f"{file}:{node.lineno}: {node.name} would never run: {how}")


def run(files: list[str], name: str) -> str:
    """Run the named test and say how it went, or with no name list the tests."""
    import unittest

    folder = os.getcwd() + os.sep
    tests = {}
    for file in files:
        module = __import__(file.removesuffix(".py"))
        found = list(collect(module))
        if not name:
            check_none_dropped(file, module, found)
        for short, case, function in found:
            tests[f"{module.__name__}.{short}" if short in tests else short] = case, function
    if not name:
        return "\n".join(tests)

    class Result(unittest.TestResult):
        def addError(self, test: unittest.TestCase, err: "tuple[object, object, object]") -> None:
            # An exception is a crash, to be shown at the student's own line.
            if isinstance(err[1], BaseException):
                raised.append(err[1])

    raised: list[BaseException] = []
    result = Result()
    case, function = tests[name]
    if "RecursionError" in code_of(function).co_names:  # it counts on Python's own limit
        sys.setrecursionlimit(USUAL_RECURSION_LIMIT)
    unittest.TestSuite([case]).run(result)
    if raised:
        raise raised[0]
    for _, report in result.failures + result.errors:
        print(report.replace(folder, ""))
    if not result.wasSuccessful():
        return "fail"
    return "skip" if result.skipped else "pass"
