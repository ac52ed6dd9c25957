"""Lets a file's functions be graded although it also tries them out, at its top level, on typed input."""

import _ast as ast
import _io
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NO_INPUT = "there is nothing on standard input: this exercise passes its input as arguments"
MAIN_GUARD = '; put code that tries out your functions under `if __name__ == "__main__":`'
DECLARATIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class InputAsked(BaseException):
    """No Exception, or a loop that asks again after a mistyped number would never end."""


class Skipper:
    """Stands around a statement. It skips one that reads input, and later ones that fail for want of it."""

    loading = False
    asked = False

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: object, _trace: object) -> bool:
        if isinstance(error, InputAsked) and not self.asked:
            self.asked = True
            print(f"etude skips code that reads input outside a function{MAIN_GUARD}", file=sys.stderr)
        return self.asked and self.loading and not isinstance(error, MemoryError)


skipper = Skipper()


class NoInput(_io._RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, _buffer: "Any") -> int:
        if skipper.loading:
            raise InputAsked
        return 0


def may_read(source: object) -> bool:
    return type(source) is bytes and (b"input" in source or b"stdin" in source)


def make_skippable(tree: "Any", skipper_constant: str) -> None:
    sys.stdin = _io.TextIOWrapper(_io.BufferedReader(NoInput()), "utf-8")
    for index, node in enumerate(tree.body):
        if not isinstance(node, DECLARATIONS) and not (type(node) is ast.Expr and type(node.value) is ast.Constant):
            place = {name: getattr(node, name) for name in ("lineno", "col_offset", "end_lineno", "end_col_offset")}
            tree.body[index] = ast.With([ast.withitem(ast.Constant(skipper_constant, **place))], [node], **place)
