"""Has pytest collect tests and give them their fixtures. Its reports are not made, since they take longer than most tests."""

import os
import sys

import unit
from faults import Unbuilt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from results import Record

# The plugins that only report, or that reach outside the test.
UNUSED = """cacheprovider doctest faulthandler junitxml nose pastebin setuponly setupplan stepwise subtests terminalprogress
    threadexception unraisableexception"""


class Mark:
    """Any mark that is a mere label, with or without arguments."""

    def __getattr__(self, _name: str) -> "Mark":
        return self

    def __call__(self, *args: object, **options: object) -> object:
        return args[0] if len(args) == 1 and not options and callable(args[0]) else self


def install_marks() -> None:
    """Stand in for pytest, for tests that take only labels from it."""
    module = sys.modules["pytest"] = type(sys)("pytest")
    vars(module).update(mark=Mark())


class Runner:
    def __init__(self, files: list[str]) -> None:
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        from _pytest.config import ConftestImportFailure, _prepareconfig

        unused, text = UNUSED.split(), b"".join(unit.read(file) for file in os.listdir() if file.endswith(".py"))
        if b"caplog" not in text:
            unused.append("logging")
        # Only these need pytest's hooks round each test, which take as long as all the rest.
        self.calls_hooks = any(word in text for word in (b"capsys", b"capfd", b"caplog", b"pytest_"))
        # Naming the root and the settings keeps pytest from looking above the folder, which is shut.
        if not os.path.exists(settings := "pytest.ini"):
            with open(settings, "w") as empty:
                empty.write("[pytest]\n")
        args = [
            "-c",
            settings,
            "-oaddopts=",  # those are for plugins and reports, or leave tests out
            "-orequired_plugins=",
            "--rootdir=.",
            "--confcutdir=.",
            "--basetemp=.pytest",
            "--assert=plain",
            "--capture=no",
            "-qq",
            "--no-header",
        ]
        try:
            self.config: Any = _prepareconfig([*args, *(f"-pno:{name}" for name in unused), *files], [self.plugin()])
        except ConftestImportFailure as error:
            raise error.__cause__ or error from None
        self.errors: list[BaseException] = []
        self.record: Record | None = None

    def plugin(self) -> object:
        import pytest

        runner = self

        class Plugin:
            @pytest.fixture
            def subtests(self) -> object:
                return runner.record

            @pytest.hookimpl(tryfirst=True)
            def pytest_pyfunc_call(self, pyfuncitem: "Any") -> "bool | None":
                if not unit.code_of(pyfuncitem.obj).co_flags & unit.COROUTINE:
                    return None
                import asyncio

                asyncio.run(pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in pyfuncitem._fixtureinfo.argnames}))
                return True

            def pytest_exception_interact(self, call: "Any") -> None:
                runner.errors.append(call.excinfo.value)

        return Plugin()

    def collect(self, files: list[str]) -> "dict[str, list[unit.Test]]":
        """Return the tests of each file, which has been imported."""
        import pytest

        found: dict[str, list[unit.Test]] = {file: [] for file in files}
        self.config._do_configure()
        self.config.pluginmanager.unregister(name="terminalreporter")
        self.session = pytest.Session.from_config(self.config)
        self.config.hook.pytest_sessionstart(session=self.session)
        items: Any = self.session.perform_collect(files) if files else []
        if self.errors:
            raise self.errors[0]
        for item in items:
            file, _, name = item.nodeid.partition("::")
            function, bracket, params = name.partition("[")
            name = function.replace("::", ".") + bracket + " ".join(params.splitlines())
            found[file].append(unit.Test(name, self, item, item.obj))
        return found

    def run(self, test: "unit.Test", record: "Record") -> None:
        import pytest
        from _pytest.skipping import evaluate_xfail_marks

        item, self.record = test.case, record
        self.session._setupstate.teardown_exact(item)  # the test before may have expected another to follow
        if not item._request:
            item._initrequest()
        expected = evaluate_xfail_marks(item)
        if expected and not expected.strict:  # it passes whatever it does
            return record.skip()
        try:
            if item.get_closest_marker("filterwarnings") or self.config.getini("filterwarnings"):
                with sys.modules["_pytest.warnings"].catch_warnings_for_item(self.config, item.ihook, "runtest", item):
                    self.call(item, record)
            else:
                self.call(item, record)
        except pytest.FixtureLookupError as error:
            code = unit.code_of(test.function)
            raise Unbuilt(f"there is no fixture {error.argname}", (code.co_filename, code.co_firstlineno, 0)) from None
        except BaseException as error:
            raises: Any = expected and (expected.raises or (Exception, pytest.fail.Exception))
            if not raises or not (raises.matches(error) if hasattr(raises, "matches") else isinstance(error, raises)):
                raise
            return None
        if expected and record.result == "fail":
            record.result, record.raised, record.reports = "pass", None, []
        elif expected:
            record.fail("it passed, but is marked to fail\n")
        return None

    def call(self, item: "Any", record: "Record") -> None:
        if self.calls_hooks or sys.modules["_pytest.skipping"].evaluate_skip_marks(item):
            item.ihook.pytest_runtest_setup(item=item)
        else:
            self.session._setupstate.setup(item)
        if isinstance(case := getattr(item.obj, "__self__", None), sys.modules["unittest"].TestCase):
            case(unit.result_for(case, record))
        elif self.calls_hooks:
            item.ihook.pytest_runtest_call(item=item)
        else:
            item.runtest()

    def leave(self, test: "unit.Test", following: "unit.Test | None", _record: "Record") -> None:
        item = test.case
        item.stash.setdefault(*self.no_reports())
        try:
            self.session._setupstate.teardown_exact(following.case if following and following.runner is self else None)
        finally:
            item._request, item.funcargs = False, None

    @staticmethod
    def no_reports() -> "tuple[Any, Any]":
        """Return what tmp_path looks for when it ends, to tell whether the test has passed."""
        return getattr(sys.modules["_pytest.tmpdir"], "tmppath_result_key", "unused"), {}
