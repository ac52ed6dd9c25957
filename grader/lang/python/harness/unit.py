"""Lists and runs the tests of ordinary unittest files."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    import unittest
    from collections.abc import Iterator


def cases(suite: "unittest.TestSuite") -> "Iterator[unittest.TestCase]":
    import unittest

    for test in suite:
        if isinstance(test, unittest.TestSuite):
            yield from cases(test)
        else:
            yield test


def run(files: list[str], name: str) -> str:
    """Run the named test and say how it went, or with no name list the tests."""
    import unittest

    sys.path.insert(0, os.getcwd())
    tests = {}
    for file in files:
        module = __import__(file.removesuffix(".py"))
        for test in cases(unittest.defaultTestLoader.loadTestsFromModule(module)):
            short = test.id().removeprefix(module.__name__ + ".")
            tests[test.id() if short in tests else short] = test
    if not name:
        return "\n".join(tests)

    class Result(unittest.TestResult):
        def addError(self, test: unittest.TestCase, err: "tuple[object, object, object]") -> None:
            # An exception is a crash, to be shown at the student's own line.
            if isinstance(err[1], BaseException):
                raised.append(err[1])

    raised: list[BaseException] = []
    result = Result()
    unittest.TestSuite([tests[name]]).run(result)
    if raised:
        raise raised[0]
    for _, report in result.failures + result.errors:
        print(report.replace(os.getcwd() + os.sep, ""))
    if not result.wasSuccessful():
        return "fail"
    return "skip" if result.skipped else "pass"
