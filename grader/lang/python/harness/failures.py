"""Writes out why a test has failed: the place, both values, the test's own lines and its variables."""

import _ast as ast
import os
import sys

import asserts
import faults
from tracing import walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

MAX_VALUE, MAX_MESSAGE, MAX_LINES, MAX_VARIABLES = 300, 2500, 12, 10
SHORT = 30  # characters, within which the eye finds a difference
OPERATORS = {
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.Is: "is", ast.IsNot: "is not", ast.In: "in", ast.NotIn: "not in",
}  # fmt: skip

# For each test file: its lines, and for each line of a simple statement the last of that statement.
sources: "dict[str, tuple[list[bytes], dict[int, int]]]" = {}


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def show(value: object) -> str:
    try:
        return clip(repr(value), MAX_VALUE)
    except Exception:  # its __repr__ is the solution's own code
        return f"<{type(value).__name__}>"


def source_of(path: str) -> "tuple[list[bytes], dict[int, int]]":
    if path not in sources:
        data = asserts.TestLoader("", path).get_data(path)
        simple: list[Any] = [node for node in walk(compile(data, path, "exec", ast.PyCF_ONLY_AST)) if isinstance(node, ast.stmt)]
        ends = {
            line: node.end_lineno for node in simple if not hasattr(node, "body") for line in range(node.lineno, node.end_lineno)
        }
        sources[path] = data.splitlines(), ends
    return sources[path]


def quote(path: str, node: "Any") -> str:
    lines = source_of(path)[0][node.lineno - 1 : node.end_lineno]
    lines[-1] = lines[-1][: node.end_col_offset]
    lines[0] = lines[0][node.col_offset :]
    return clip(b" ".join(map(bytes.strip, lines)).decode(errors="replace"), MAX_VALUE)


def calls_in_tests(error: BaseException) -> "list[tuple[FrameType, int]]":
    """Return the frames and lines in test files that the error left, outermost first."""
    found, entry = [], error.__traceback__
    while entry:
        if entry.tb_frame.f_code.co_filename in asserts.paths.values() and entry.tb_lineno:
            found.append((entry.tb_frame, entry.tb_lineno))
        entry = entry.tb_next
    return found


def difference(left: object, right: object) -> list[str]:
    """Return unittest's account of where two collections or texts differ."""
    if (
        type(left) is not type(right)
        or not isinstance(left, (list, tuple, dict, set, str))
        or not SHORT < len(repr(left) + repr(right)) < 20_000
    ):
        return []
    try:
        sys.modules["unittest"].TestCase().assertEqual(left, right)
    except AssertionError as error:
        return [line for line in str(error).splitlines()[1:] if line]
    return []


def explain_assert(frame: "FrameType", line: int) -> list[str]:
    path, variables = frame.f_code.co_filename, frame.f_locals
    condition, parts = asserts.kept[path, line]
    values = {part: value for index, part in enumerate(parts) if (value := variables.get(f"@{index}", ...)) is not ...}
    lines = [
        f"where {quote(path, part)} is {show(value)}"
        for part, value in values.items()
        if type(part) in (ast.Call, ast.Attribute, ast.Subscript, ast.BinOp)
        or type(part) is ast.Name
        and part.id not in variables
    ]
    if type(condition) is not ast.Compare or len(condition.ops) > 1:
        return [f"assert {quote(path, condition)}", *lines]
    sides: list[Any] = [condition.left, *condition.comparators]
    left, right = (values.get(side.value, ...) if type(side) is ast.NamedExpr else side.value for side in sides)
    operator = OPERATORS[type(condition.ops[0])]
    return [f"assert {show(left)} {operator} {show(right)}", *lines, *(difference(left, right) if operator == "==" else [])]


def listing(frame: "FrameType", line: int) -> list[str]:
    """Return a function's lines up to one that has failed, and its variables."""
    code = frame.f_code
    lines, ends = source_of(code.co_filename)
    end = min(ends.get(line, line), line + MAX_LINES, len(lines))
    start = line if code.co_name == "<module>" else max(code.co_firstlineno, line - MAX_LINES)
    shown = [
        f"{'>' if at == line else ' '} {clip(lines[at - 1].decode(errors='replace'), MAX_VALUE)}" for at in range(start, end + 1)
    ]
    variables = [
        f"{name} = {show(value)}"
        for name, value in (frame.f_locals if code.co_name != "<module>" else {}).items()
        if name.isidentifier()
        and name not in ("self", "cls", "_")
        and not callable(value)
        and not type(value).__module__.startswith("_pytest")
    ]
    return shown + variables[:MAX_VARIABLES]


def report(error: BaseException) -> str:
    """Return a first line with the place and the message, and the rest indented below it."""
    calls = calls_in_tests(error)
    try:
        message = clip(str(error), MAX_MESSAGE) if isinstance(error, AssertionError) else faults.tell(error)
    except Exception:  # the message may be an object of the solution's
        message = ""
    lines = message.strip().splitlines()
    if not calls:
        return "\n".join(lines).replace(os.getcwd() + os.sep, "") + "\n"
    frame, line = calls[-1]
    path = frame.f_code.co_filename
    if type(error) is AssertionError and (path, line) in asserts.kept and faults.frames(error)[0][::2] == (path, line):
        lines = explain_assert(frame, line) + lines
    lines = [text for text in lines if text] or [type(error).__name__]
    lines += [f"raised at {os.path.basename(file)}:{at}" for file, at, _ in faults.places(error)[:1]]
    for call in calls if len(calls) < 3 else (calls[0], calls[-1]):
        lines += listing(*call)
    return f"{os.path.basename(path)}:{line}: " + "\n    ".join(lines) + "\n"
