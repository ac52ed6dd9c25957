"""Makes the solution's files importable from the folder, compiled to count their steps."""

import os
import sys
from _frozen_importlib_external import SourceFileLoader, spec_from_file_location

import calls
import instrument
import standins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

codes: "dict[str, CodeType]" = {}  # by their files' paths
paths: dict[str, str] = {}  # of the solution's modules, by their names


class Uncompiled(Exception):
    """A file is too much for the compiler. The arguments are its path and the compiler's error."""


class CountingLoader(SourceFileLoader):
    def get_code(self, _name: str) -> "CodeType":
        if self.path not in codes:
            source = self.get_data(self.path)
            try:
                codes[self.path] = instrument.counted(source, self.path)
            except (ValueError, RecursionError, MemoryError) as error:
                raise Uncompiled(self.path, error) from None
        return codes[self.path]


class Finder:
    """Hears of each module before Python looks for it."""

    last = ""

    @classmethod
    def find_spec(cls, name: str, _path: object = None, _target: object = None) -> "Any":
        cls.last = name
        if name in paths:
            return spec_from_file_location(name, paths[name], loader=CountingLoader(name, paths[name]))
        standins.before_import(name)
        return None


def module_name(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def add(name: str, path: str) -> None:
    """Make a file one of the solution's modules, in place of any other of that name."""
    paths[name] = path
    sys.modules.pop(name, None)
    calls.modules.discard(name)


def compile_file(path: str) -> "CodeType":
    return CountingLoader("", path).get_code("")


def run(name: str, path: str) -> "dict[str, Any]":
    """Run a file as a module, and return its variables."""
    loader = CountingLoader(name, path)
    module = sys.modules[name] = type(sys)(name)
    spec = None if name == "__main__" else spec_from_file_location(name, path, loader=loader)
    builtins = sys.modules["builtins"]
    vars(module).update(__file__=path, __loader__=loader, __spec__=spec, __builtins__=vars(builtins) if spec else builtins)
    exec(loader.get_code(name), vars(module))
    return vars(module)


def defines_finalizer(code: "CodeType") -> bool:
    return code.co_name == "__del__" or any(defines_finalizer(inner) for inner in code.co_consts if type(inner) is type(code))


def forget() -> None:
    for name in paths:
        sys.modules.pop(name, None)


def install() -> None:
    sys.meta_path.insert(0, Finder)
    sys.path[:] = filter(os.path.isabs, sys.path)  # Python 3.10 starts with the current folder
