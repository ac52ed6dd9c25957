"""Reports where the steps go, by looking at the stack once in so many. In between, the solution runs at full speed."""

import _ast as ast
import sys
from itertools import chain, islice

import instrument
import meter
import sizes
from bindings import FUNCTIONS
from guard import HARNESS
from tracing import MAX_FRAMES, Tracer, walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import FrameType
    from typing import Any

GOLDEN = 0.6180339887  # spreads the samples so that they keep time with no loop
# By the name of the library's function, or else of the harness's helper.
WORKS = {
    name: work
    for work, names in {
        "search": "contains remove",
        "scan": "index min max sum count any all set frozenset Counter find rfind reverse",
        "copy": "list tuple dict copy deepcopy copied concatenated",
        "sort": "sort sorted",
        "shift": "pop insert insort insort_left insort_right __delitem__",
    }.items()
    for name in names.split()
}


def work_of(helper: "FrameType") -> tuple[str, int]:
    """Return what a function of the harness is charging for, and the length of what is worked on."""
    variables, name = helper.f_locals, helper.f_code.co_name
    operands = [variables.get(operand) for operand in ("container", "value", "a")]
    if function := variables.get("function"):
        name, operands = getattr(function, "__name__", ""), [getattr(function, "__self__", None), *variables.get("args", ())[:1]]
    elif name == "__delitem__":
        operands = [variables["self"].items]
    operand = next((each for each in operands if sizes.length(each)), None)
    work = WORKS.get(name, "library")
    if operand is None:  # a large number, or an iterator
        return "library", 0
    return "scan" if work == "search" and type(operand) not in (list, tuple) else work, sizes.length(operand)


class Costs(Tracer):
    def begin(self) -> None:
        self.heads: dict[int, str] = {}
        self.samples = 0

    def run(self) -> None:
        """It needs no trace function."""

    def study(self, tree: "Any", offset: int) -> None:
        for node in list(walk(tree)):
            if isinstance(node, (ast.For, ast.While, *FUNCTIONS)):
                # The step of a turn or a call is counted at the first statement, which this puts on the head's line.
                node.body.insert(0, instrument.make(ast.Pass, node))
                if node.body[1].lineno > node.lineno:
                    self.heads[node.lineno + offset] = "call" if isinstance(node, FUNCTIONS) else "turn"
                if type(node) is ast.While:
                    self.heads[node.lineno + offset] = "while"

    def watch(self, budget: "Any") -> "Iterator[Any]":
        blocks = meter.blocks

        def next_stretch() -> "Iterator[Any] | None":
            self.samples += 1
            steps = min(meter.allowed - meter.steps(), 1 + int(self.samples * GOLDEN % 1 * (2 * self.every - 1)))
            if not steps or blocks is not meter.blocks:  # another count has begun
                return None
            self.sample(sys._getframe(1), steps)
            return islice(budget, steps)

        return chain.from_iterable(iter(next_stretch, None))

    def sample(self, frame: "FrameType | None", steps: int) -> None:
        inner = None
        while frame and frame.f_code.co_filename not in self.offsets:
            inner, frame = frame, frame.f_back
        if not frame:
            return
        lines: list[int] = []
        caller, nameless = frame, False
        for _ in range(MAX_FRAMES):
            if caller.f_code.co_filename in self.offsets:
                # A comprehension or a lambda that runs on its caller's line is no recursion.
                if not (nameless and lines[-1] == self.line(caller)):
                    lines.append(self.line(caller))
                nameless = caller.f_code.co_name[0] == "<"
            if not caller.f_back:
                break
            caller = caller.f_back
        work, size, text = self.heads.get(lines[0], "turn"), 0, ""
        if inner:
            work, size = work_of(inner) if inner.f_code.co_filename == HARNESS else ("library", 0)
            text = "" if inner.f_code.co_name in ("appended", "concatenated") else self.expression(frame)
            text = "" if text.isidentifier() else text  # as in `[*items]`
        elif work == "call" and len(lines) > 1:
            del lines[0]
        callers = dict.fromkeys(lines[1:])
        again = [line for line in callers if lines[1:].count(line) > 1]
        self.emit(b"t", lines[0], [steps, size, *callers, *again], work, (text, 0))

    def expression(self, frame: "FrameType") -> str:
        """Return the text of what a frame is evaluating. Python 3.10 does not know it."""
        if sys.version_info >= (3, 11):
            first, last, start, end = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
            if first and first == last and start:
                return self.sources[frame.f_code.co_filename][first - 1][start:end].decode(errors="replace")
        return ""
