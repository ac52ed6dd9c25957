"""Loads a suite's test files, and runs one test after another as etude asks."""

import os
import sys
from itertools import pairwise

import asserts
import failures
import faults
import pytests
import results
import unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

USUAL_RECURSION_LIMIT = 1000


class Suite:
    def __init__(self, files: list[str], helpers: list[str], needs_pytest: bool) -> None:
        import unittest  # noqa: F401  # the other modules find it in sys.modules

        asserts.paths.update((file.removesuffix(".py"), os.path.abspath(file)) for file in files + helpers)
        sys.meta_path.insert(1, asserts.Finder)
        if not needs_pytest:
            pytests.install_marks()
        pytest = pytests.Runner(files) if needs_pytest else None
        if "conftest.py" in helpers:
            __import__("conftest")
        self.modules = {file: __import__(file.removesuffix(".py")) for file in files}
        # pytest would pass over load_tests, and with it any doctests.
        self.found = pytest.collect([file for file in files if not hasattr(self.modules[file], "load_tests")]) if pytest else {}
        plain = unit.Runner()
        self.tests: dict[str, unit.Test] = {}
        for file, module in self.modules.items():
            if file not in self.found:
                self.found[file] = list(plain.collect(module))
            for test in self.found[file]:
                name = f"{module.__name__}.{test.name}" if test.name in self.tests else test.name
                self.tests[f"{name}#{len(self.tests)}" if name in self.tests else name] = test
        self.following = dict(pairwise(self.tests.values()))
        self.latest: unit.Test | None = None

    def names(self) -> str:
        """Return a line for each test. One that would never run is marked by a tab."""
        lines = list(self.tests)
        for file, module in self.modules.items():
            unit.check_all_run(self.found[file])
            lines += ["\t" + why for why in unit.dropped_tests(file, module, self.found[file])]
        return "\n".join(lines)

    def run(self, name: str, subtest: str) -> results.Record:
        record, test = results.Record(name, subtest), self.tests[name]
        if self.latest and self.latest.runner is not test.runner:
            self.end()
        self.latest = test
        limit = sys.getrecursionlimit()
        if counts_on_limit := "RecursionError" in unit.code_of(test.function).co_names:
            sys.setrecursionlimit(USUAL_RECURSION_LIMIT)
        attempt(record, lambda: test.runner.run(test, record))
        if counts_on_limit:
            sys.setrecursionlimit(limit)
        # What only this test needed is torn down now, so that a failure there is its own.
        attempt(record, lambda: test.runner.leave(test, self.following.get(test), record))
        return record

    def end(self) -> results.Record:
        record = results.Record("", "")
        if test := self.latest:
            attempt(record, lambda: test.runner.leave(test, None, record))
        return record


def attempt(record: results.Record, step: "Callable[[], object]") -> None:
    try:
        step()
    except results.Reached:
        return
    except faults.Unbuilt:
        raise
    except BaseException as error:
        record.add(error)


def place_in_tests(error: BaseException) -> "list[faults.Place]":
    """Return the line of a test file at which an error came up, if there is one."""
    if isinstance(error, SyntaxError) and error.filename in asserts.paths.values():
        return [(str(error.filename), error.lineno or 1, 0)]
    return [(frame.f_code.co_filename, line, 0) for frame, line in failures.calls_in_tests(error)[-1:]]


def describe(error: BaseException, files: dict[str, str], mode: str, loading: bool, folder: str) -> list[object]:
    """Do as faults.describe, with the test's line among the places."""
    tests = {path: os.path.basename(path) for path in asserts.paths.values()}
    cause, text, places, module = faults.describe(error, files | tests, mode, loading, folder)
    assert isinstance(places, list)
    if not any(file in tests.values() for file, _, _ in places):
        places += [[tests[path], line, 0] for path, line, _ in place_in_tests(error)]
    if (cause == "build" or loading) and places and places[0][0] in tests.values():
        text = f"{places[0][0]}:{places[0][1]}: {text}"
    return [cause, text, places, module]
