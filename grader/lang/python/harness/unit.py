"""Finds and runs tests without pytest: unittest's cases, doctests, and plain functions and classes as pytest finds them."""

import _ast as ast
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

    from results import Record

GENERATOR, COROUTINE, ASYNC_GENERATOR = 0x20, 0x80, 0x200


class Test:
    """A test by its name in its file. Its case is what its runner knows it by."""

    def __init__(self, name: str, runner: "Any", case: "Any", function: "Any") -> None:
        self.name, self.runner, self.case, self.function = name, runner, case, function


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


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


def plain_class(module: "ModuleType", kind: "Any") -> "Any":
    """Return a TestCase that runs the module's functions, or the methods of a class that is no TestCase."""
    import unittest

    class Plain(unittest.TestCase):
        name = ""

        @classmethod
        def setUpClass(cls) -> None:
            call_hook(kind, "setup_class", kind)
            cls.addClassCleanup(call_hook, kind, "teardown_class", kind)

        def runTest(self) -> None:
            owner, scope = (kind(), "method") if kind else (module, "function")
            function = getattr(owner, self.name)
            call_hook(owner, "setup_" + scope, function)
            self.addCleanup(call_hook, owner, "teardown_" + scope, function)
            if code_of(function).co_flags & COROUTINE:
                import asyncio

                asyncio.run(function())
            else:
                function()

    Plain.__module__ = module.__name__
    return Plain


def takes_nothing(function: "Any", given: int) -> bool:
    """Report whether a test can be called as it is. A decorator, such as mock.patch, may supply arguments."""
    code = getattr(function, "__code__", None)
    return not code or code.co_argcount - len(function.__defaults__ or ()) <= given


def plain_tests(module: "ModuleType") -> "Iterator[tuple[Any, str, Any]]":
    """Yield the class or None, the name and the function of each test that is not in a TestCase."""
    import unittest

    for name, value in list(vars(module).items()):
        if getattr(value, "__module__", None) != module.__name__:
            continue
        if not isinstance(value, type):
            if name.startswith("test") and callable(value) and takes_nothing(value, 0):
                yield None, name, value
        # A plain class that a TestCase inherits from runs as part of that.
        elif name.startswith("Test") and not any(
            issubclass(kind, unittest.TestCase) for kind in [value, *value.__subclasses__()]
        ):
            for method in dict.fromkeys(method for kind in value.__mro__[::-1] for method in vars(kind)):
                function = getattr(value, method) if method.startswith("test") else None
                if callable(function) and takes_nothing(function, 1) and takes_nothing(value.__init__, 1):  # type: ignore[misc]
                    yield value, method, function


class Result:
    """What unittest tells of a test as it runs."""

    shouldStop = failfast = False
    _previousTestClass: "Any" = None
    _moduleSetUpFailed = False
    _testRunEntered = True  # which keeps a TestSuite from tearing down its class and its module

    def __init__(self, record: "Record") -> None:
        self.record, self.started = record, False

    def startTest(self, _test: object) -> None:
        self.started = True

    def addError(self, _test: object, error: "Any") -> None:
        self.record.add(error[1])

    def addSubTest(self, test: object, _subtest: object, error: "Any") -> None:
        if error:
            self.addError(test, error)

    def addSkip(self, test: object, _reason: str) -> None:
        if not hasattr(test, "test_case"):  # as a subtest has
            self.record.skip()

    def addUnexpectedSuccess(self, _test: object) -> None:
        self.record.fail("it passed, but is marked to fail\n")

    def ignore(self, *_args: object) -> None:
        pass

    addFailure = addError
    stopTest = addSuccess = addExpectedFailure = addDuration = ignore


def result_for(case: "Any", record: "Record") -> "Any":
    """Return the Result of a case, whose subtests from now on go to the record too."""
    expects_failure = any(
        getattr(part, "__unittest_expecting_failure__", False) for part in (case, getattr(case, case._testMethodName, None))
    )
    if type(case).subTest is sys.modules["unittest"].TestCase.subTest and not expects_failure:
        case.subTest = record.test
    case.maxDiff = case.maxDiff and max(case.maxDiff, 2000)
    return Result(record)


class Runner:
    """Keeps a class and a module set up for as long as their tests follow each other."""

    result: "Any" = None  # of the latest test, which knows what is set up

    def collect(self, module: "ModuleType") -> "Iterator[Test]":
        import unittest

        for ours, theirs in ("setUpModule", "setup_module"), ("tearDownModule", "teardown_module"):
            if hasattr(module, theirs) and not hasattr(module, ours):
                setattr(module, ours, lambda hook=theirs: call_hook(module, hook, module))
        for case in cases(unittest.defaultTestLoader.loadTestsFromModule(module)):
            yield Test(case.id().removeprefix(module.__name__ + "."), self, case, getattr(case, case._testMethodName, None))
        if hasattr(module, "load_tests"):  # the file chooses for itself
            return
        classes: dict[object, Any] = {}
        for kind, name, function in plain_tests(module):
            if kind not in classes:
                classes[kind] = plain_class(module, kind)
            plain = classes[kind]()
            plain.name = name
            yield Test(f"{kind.__name__}.{name}" if kind else name, self, plain, function)

    def run(self, test: Test, record: "Record") -> None:
        before, self.result = self.result, result_for(test.case, record)
        self.result._previousTestClass = before and before._previousTestClass
        sys.modules["unittest"].TestSuite([test.case]).run(self.result)

    def leave(self, test: Test, following: "Test | None", record: "Record") -> None:
        """Tear down what the following test does not need. What could not be set up is tried anew."""
        kind, result = type(test.case), self.result
        upcoming = type(following.case) if following and following.runner is self and result.started else None
        if upcoming is kind or not result:
            return
        suite, result.record = sys.modules["unittest"].TestSuite(), record
        suite._tearDownPreviousClass(None, result)
        if upcoming and upcoming.__module__ == kind.__module__:
            result._previousTestClass = type("Ended", (), {"__module__": kind.__module__})
        else:
            self.result = None
            suite._handleModuleTearDown(result)


def check_all_run(tests: "list[Test]") -> None:
    """Refuse a test that would pass without running."""
    import unittest

    for test in tests:
        owner = getattr(test.function, "__self__", None)
        awaits = isinstance(owner, unittest.IsolatedAsyncioTestCase) or not isinstance(owner, unittest.TestCase)
        code = getattr(test.function, "__code__", None)
        if code and code.co_flags & (GENERATOR | ASYNC_GENERATOR | (0 if awaits else COROUTINE)):
            why = "a test cannot yield, and an async method needs unittest.IsolatedAsyncioTestCase"
            raise Unbuilt(f"{test.name} would pass without running: {why}", (code.co_filename, code.co_firstlineno, 0))


def dropped_tests(file: str, module: "ModuleType", tests: "list[Test]") -> "Iterator[str]":
    """Yield the place of each function that is named as a test and would never run, and the reason."""
    path = module.__file__
    tree = compile(read(str(path)), file, "exec", ast.PyCF_ONLY_AST)
    nodes = [tree, *walk(tree)]
    used = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
    running = {code.co_firstlineno for test in tests if (code := code_of(test.function)).co_filename == path}
    for parent in nodes:
        body = parent.body if type(getattr(parent, "body", None)) is list else []
        defined = [node for node in body if isinstance(node, (*FUNCTIONS, ast.ClassDef))]
        last = {node.name: node for node in defined}
        for node in defined:
            if not isinstance(node, FUNCTIONS) or not node.name.startswith("test") or node.lineno in running:
                continue
            # What is decorated or named elsewhere may be a helper, or be run in some other way.
            overridden = type(parent) is ast.ClassDef and parent.name in used
            if last[node.name] is not node:
                yield f"{file}:{node.lineno}: {node.name} would never run, since a later test has its name; rename it"
            elif not (node.decorator_list or node.name in used or overridden or hasattr(module, "load_tests")):
                how = "a test takes only fixtures, and stands at the top of the file, in a TestCase or in a class named Test..."
                yield f"{file}:{node.lineno}: {node.name} would never run: {how}"
