"""Gathers how one test and its subtests go, whichever runner found it."""

import sys

import failures
import faults

MAX_REPORTS = 10  # failures that are told in full, where each subtest is a case
MAX_FIRST_LINES = 300


class Reached(KeyboardInterrupt):
    """The one subtest that was asked for has ended. Nothing else gets past unittest."""


def result_of(error: BaseException) -> str:
    skip = "error" if faults.places(error) else "skip"  # a solution cannot excuse itself
    if isinstance(error, sys.modules["unittest"].SkipTest):
        return skip
    if outcomes := sys.modules.get("_pytest.outcomes"):
        if isinstance(error, (outcomes.Skipped, outcomes.XFailed)):
            return skip
        if isinstance(error, outcomes.Failed):
            return "fail"
    return "fail" if isinstance(error, AssertionError) else "error"


class Record:
    def __init__(self, name: str, subtest: str) -> None:
        self.name, self.wanted = name, subtest
        self.result = "pass"
        self.raised: BaseException | None = None  # the first exception that is no failed check
        self.reports: list[str] = []
        self.subtests: dict[str, str] = {}  # their results, by their paths
        self.open: list[str] = []  # the paths of those that are running
        self.repeats: dict[str, int] = {}

    def fail(self, report: str) -> None:
        self.result = "fail"
        self.subtests.update(dict.fromkeys(self.open, "fail"))
        self.reports.append(report)

    def skip(self) -> None:
        if self.open and self.subtests[self.open[-1]] == "pass":
            self.subtests[self.open[-1]] = "skip"
        elif not self.open and self.result == "pass":
            self.result = "skip"

    def add(self, error: BaseException) -> None:
        result = result_of(error)
        if result == "skip":
            return self.skip()
        # Where subtests are judged one by one, an exception costs only its own.
        if isinstance(error, MemoryError) or result == "error" and not self.wanted and not self.raised:
            self.raised = error
        report = failures.report(error) if len(self.reports) < MAX_FIRST_LINES else ""
        if len(self.reports) >= (MAX_REPORTS if self.wanted else 1):  # the limit on output is not to decide the verdict
            report = report and failures.clip(report.partition("\n")[0], 100) + "\n"
        if self.open and report:
            report = f"    --- FAIL: {self.name}/{self.open[-1]}\n" + "".join(
                "        " + line for line in report.splitlines(True)
            )
        return self.fail(report)

    def test(self, msg: object = None, **params: object) -> "Subtest":
        """Stand in for unittest's subTest, and for pytest's subtests.test."""
        label = ",".join(f"{key}={failures.show(value)}" for key, value in params.items()) if msg is None else str(msg)
        path = "".join(parent + "/" for parent in self.open[-1:]) + (failures.clip(" ".join(label.split()), 100) or "subtest")
        repeats = self.repeats[path] = self.repeats.get(path, -1) + 1
        return Subtest(self, f"{path}#{repeats:02}" if repeats else path)

    def report(self) -> str:
        return "".join(self.reports)

    def answer(self) -> str:
        return "\n".join([self.result, *(f"{result} {path}" for path, result in self.subtests.items() if self.wanted)])


class Subtest:
    def __init__(self, record: Record, path: str) -> None:
        self.record, self.path = record, path

    def __enter__(self) -> None:
        self.record.subtests[self.path] = "pass"
        self.record.open.append(self.path)

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> bool:
        passes_on = isinstance(error, (KeyboardInterrupt, MemoryError, GeneratorExit))
        if error is not None and not passes_on:
            self.record.add(error)
        self.record.open.remove(self.path)
        if self.path == self.record.wanted and not passes_on:
            raise Reached
        return not passes_on
