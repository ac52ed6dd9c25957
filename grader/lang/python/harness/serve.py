"""Loads a solution and answers etude's requests, as package run describes."""

import gc
import os
import sys
from _io import _IOBase

import chance
import costs
import faults
import forker
import guard
import lines
import loader
import meter
import outline
import packages
import standins
import suite
import tracing
import wire
from dispatch import RECURSION_LIMIT, Dispatcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from results import Record


def flush_files() -> None:
    """Write out what is left in files that were never closed."""
    for value in gc.get_objects():
        if issubclass(type(value), _IOBase):
            try:
                value.flush()
            except Exception:  # it is closed, or the solution's own
                continue


def output_streams() -> "dict[str, Any]":
    return {name: getattr(sys, name) for name in ("stdout", "__stdout__", "stderr")}


class Server:
    def __init__(self, channel: wire.Channel) -> None:
        self.channel = channel
        request = channel.receive()
        self.limit = request.integer()
        self.job = request.texts()
        self.structs = {name: fields.split() for name, fields in request.texts().items()}
        self.dispatcher = Dispatcher(channel, self.job, self.structs, request.items())
        self.folder = os.getcwd()
        self.files = {os.path.join(self.folder, *name.split("/")): name for name in self.job["files"].split("\n")}
        self.entry = next(iter(self.files))
        self.loading = True
        self.streams = output_streams()
        self.tracer: tracing.Tracer | None = None
        wire.Writer.strict = bool(self.job["strict"])

    def quit(self, tag: bytes, payload: bytes = b"") -> "NoReturn":
        self.channel.quit(tag, meter.steps(), payload)

    def count(self, limit: int) -> None:
        meter.start(limit, self.stop)

    def stop(self) -> None:
        sys.setrecursionlimit(sys.getrecursionlimit() + 10)  # room to reply
        vars(sys).update(self.streams)  # to flush a stream of the solution's own would take steps
        self.quit(b"S")

    def serve(self) -> None:
        mode = self.job["mode"]
        try:
            self.prepare(mode)
            {"function": self.function, "program": self.program, "tests": self.tests}[mode]()
        except MemoryError:
            self.quit(b"M")
        except wire.Unsendable as error:
            self.quit(error.args[0])
        except BaseException as error:
            sys.setrecursionlimit(RECURSION_LIMIT)
            if self.tracer:
                self.tracer.crash(error)
            self.quit(b"F", self.describe(error))

    def describe(self, error: BaseException) -> bytes:
        describe = suite.describe if self.job["mode"] == "tests" else faults.describe
        return wire.encode(describe(error, self.files, self.job["mode"], self.loading, self.folder))

    def prepare(self, mode: str) -> None:
        # Tests and other files import the entry by its name. Alone it is not to hide a standard module of that name.
        self.name = loader.module_name(self.files[self.entry])
        if mode != "tests" and len(self.files) == 1:
            self.name = "solution"
        for path, file in self.files.items():
            if file.endswith(".py") or path == self.entry:
                loader.add(self.name if path == self.entry else loader.module_name(file), path)
        sys.argv = [self.files[self.entry]]
        if mode == "tests":
            sys.path.insert(0, self.folder)
        faults.note_files(self.files, self.job["cells"])
        if any(faults.cells.values()):
            standins.install_display()
        if self.job["helper"]:
            sys.modules["_etude_outline"] = outline
        if self.job["prompts"]:
            standins.ignore_prompts()
        if self.job["trace"]:
            self.tracer = self.choose_tracer()
        loader.compile_file(self.entry)
        if self.tracer:
            self.tracer.run()
        elif not self.job["helper"]:
            guard.install()
        self.start()

    def choose_tracer(self) -> tracing.Tracer:
        cells, count, width, every, start = map(int, self.job["trace"].split())
        board = tracing.Maze if self.job["maze"] else tracing.Board
        kind = board if cells else costs.Costs if every else lines.Lines if count else tracing.Calls
        return kind(list(self.files)[: int(self.job["own"])], self.channel, cells, count, width, every, start)

    def start(self) -> None:
        chance.start(int(self.job["seed"]))
        packages.reseed(chance.seed)
        sys.setrecursionlimit(RECURSION_LIMIT)
        self.count(self.limit)

    def function(self) -> "NoReturn":
        sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
        self.dispatcher.provide_class()
        while True:
            self.dispatcher.load(loader.run(self.name, self.entry))
            self.loading = False
            self.channel.send(b"R", 0)
            # An empty request asks for the solution to be loaded afresh.
            while (request := self.channel.receive()).data:
                self.dispatcher.answer(request, self.count)
            loader.forget()
            self.start()

    def program(self) -> None:
        gc.freeze()  # which leaves flush_files only the solution's objects to look through
        self.run_main()
        while self.job["reruns"]:
            self.channel.send(b"R", meter.steps())
            self.limit = self.channel.receive().integer()
            self.clear_main()
            self.run_main()
        # The rest of what Python does at exit takes long, and shows only in finalizers.
        if not any(map(loader.defines_finalizer, loader.codes.values())):
            self.quit(b"A")
        self.channel.send(b"A", meter.steps())
        meter.start(self.limit and self.limit - meter.steps() + 1, lambda: os._exit(1))

    def run_main(self) -> None:
        try:
            loader.run("__main__", self.entry)
        except SystemExit as error:
            if error.code:
                raise
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        if "atexit" in sys.modules:
            sys.modules["atexit"]._run_exitfuncs()
        flush_files()

    def clear_main(self) -> None:
        """Make the process as it was before the program ran, with the next input."""
        vars(sys.modules["__main__"]).clear()
        gc.collect()
        os.lseek(0, 0, os.SEEK_SET)
        standins.reopen_streams()
        self.streams, sys.argv = output_streams(), [self.files[self.entry]]
        self.start()

    def tests(self) -> None:
        tests = suite.Suite(self.job["tests"].splitlines(), self.job["test helpers"].splitlines(), bool(self.job["pytest"]))
        self.loading = False
        self.channel.send(b"R", 0)
        while (request := self.channel.receive()).data:
            self.count(request.integer())
            if name := request.string():
                self.tell(tests.run(name, request.string()))
            else:
                self.channel.send(b"A", 0, wire.encode(tests.names()))
        self.tell(tests.end())
        os._exit(0)

    def tell(self, record: "Record") -> None:
        """Reply with how a test went. An exception is a crash, to be shown at the student's own line."""
        if isinstance(record.raised, MemoryError):
            raise record.raised
        steps = meter.steps()
        if record.reports:
            with open(1, "w", closefd=False, errors="backslashreplace") as output:
                if not self.streams["stdout"].closed:
                    self.streams["stdout"].flush()
                output.write(record.report())
        if record.raised:
            self.channel.send(b"F", steps, self.describe(record.raised))
        else:
            self.channel.send(b"A", steps, wire.encode(record.answer()))


def main(requests: int) -> None:
    loader.install()
    chance.install()
    standins.install()
    packages.install()
    packages.load()
    channel = wire.Channel(requests)
    if "ETUDE_FORKER" in os.environ:
        forker.serve(int(os.environ.pop("ETUDE_FORKER")))
    Server(channel).serve()


# Python keeps frames in chunks of 16 KiB, and several versions ask the system for one each time that a call crosses
# the end of the last. A search that lingers there takes several times as long. A frame that is larger gets a chunk
# of the next power of two, so this one leaves a MiB for the frames after it.
main.__code__ = main.__code__.replace(co_stacksize=1 << 17)
