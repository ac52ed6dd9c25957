"""Makes the exercise's installed packages importable, and no others. Run as a script, it tries them."""

import os
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import spec_from_file_location

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

USUAL_PARTS = ("numpy.random", "matplotlib.pyplot")  # which their packages do not import by themselves

rows = [line.split("\t") for line in os.environ.pop("ETUDE_MODULES", "").splitlines()]
modules = {name: (file, folders) for name, file, *folders in rows}
records = os.environ.pop("ETUDE_RECORDS", "").splitlines()  # the packages' .dist-info folders
ahead = os.environ.pop("ETUDE_AHEAD", "").split()


class Finder:
    """Finds the modules without listing the folder that they lie in, which is closed."""

    @staticmethod
    def find_spec(name: str, _path: object = None, _target: object = None) -> "Any":
        if name not in modules:
            return None
        file, folders = modules[name]
        spec: Any = spec_from_file_location(name, file) if file else ModuleSpec(name, None)
        spec.submodule_search_locations = list(folders) or None
        return spec

    @staticmethod
    def find_distributions(context: "Any") -> "list[Any]":
        from importlib.metadata import Distribution

        wanted = (context.name or "").lower().replace("-", "_")
        return [Distribution.at(path) for path in records if wanted in ("", os.path.basename(path).lower().partition("-")[0])]


class Closed:
    """Finds nothing in a folder of installed packages that a solution has put on sys.path."""

    def __init__(self, folder: str) -> None:
        if os.path.basename(os.path.normpath(folder)) not in ("site-packages", "dist-packages"):
            raise ImportError

    def find_spec(self, _name: str, _target: object = None) -> None:
        return None


def install() -> None:
    sys.path_hooks.insert(0, Closed)
    if modules:
        sys.meta_path.append(Finder)


def refuse_process(*_args: object, **_options: object) -> None:
    raise PermissionError("a solution may not start another process")


def load() -> None:
    """Import the packages before any solution is there, so that it pays nothing for that."""
    if not ahead:
        return
    # Packages try programs such as fc-list, and do without them. The sandbox would end the process instead.
    __import__("subprocess").Popen._execute_child = refuse_process
    for name in ahead:
        __import__(name)
    for name in USUAL_PARTS:
        if name.partition(".")[0] in sys.modules:
            __import__(name)
    # A fork must find no other thread.
    for thread in __import__("threading").enumerate()[1:]:
        thread.join(1)


def reseed(seed: int) -> None:
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(seed % (1 << 32))


def is_array(value: object) -> bool:
    """Report whether a value is one of numpy's arrays or scalars, which stand for lists and numbers."""
    numpy: Any = sys.modules.get("numpy") if "numpy" in modules else None
    return numpy is not None and isinstance(value, (numpy.ndarray, numpy.generic))


def array(items: list[object]) -> object:
    numpy = __import__("numpy")
    try:
        return numpy.array(items)
    except ValueError:  # a checker may be given a ragged answer
        return numpy.array(items, dtype=object)


def plain(array: "Any") -> object:
    numpy = sys.modules["numpy"]
    array = numpy.asarray(array)  # a subclass's methods may be the solution's
    return (array.astype(float) if array.dtype.kind == "f" else array).tolist()


def importable() -> str:
    others = sorted(name for name in modules if name[0] != "_")
    return "only Python's standard library" + (" and " + ", ".join(others) if others else "") + " can be imported"


if __name__ == "__main__":
    install()
    try:
        load()
    except Exception as error:
        sys.exit(f"{type(error).__name__}: {error}")
