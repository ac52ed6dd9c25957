"""Turns an exception into a lang.Fault."""

import os
import sys

import loader
import packages
from standins import NoDebugger

MAX_PLACES = 4
MAX_NAME, MAX_NAMES = 40, 750  # among which a misspelt one is looked for
NO_INPUT = "there is nothing on standard input: this exercise passes its input as arguments"
MAIN_GUARD = '; put code that tries out your functions under `if __name__ == "__main__":`'
NO_DEBUGGER = "there is no debugger while grading; remove this line, and step through a call with `etude try --debug`"
NO_LISTS = "a dict's key, a set's item or an argument of a cached function cannot be a list, so make it a tuple"
CAUSES = {NotImplementedError: "todo", RecursionError: "stack", IndexError: "range", KeyError: "key", ZeroDivisionError: "zero"}

Place = tuple[str, int, int]  # a file's path, a line, and a column or 0

names: dict[str, str] = {}  # of the files but the entry, by their paths
cells: dict[str, list[list[int]]] = {}  # the number and the first line of each cell of a notebook


class Unbuilt(Exception):
    """The files lack what the exercise asks for. The arguments are why, and then any places."""


class Missing(Unbuilt):
    """They lack one of several functions, which costs only the cases that call it."""


def note_files(files: dict[str, str], cell_starts: str) -> None:
    names.update(list(files.items())[1:])
    for path, starts in zip(files, cell_starts.split("\n"), strict=False):
        cells[path] = [list(map(int, start.split(":"))) for start in starts.split()]


def name_line(path: str, line: int) -> str:
    """Write "line 3", or in a notebook "cell 2, line 3"."""
    begun = [f"cell {number}, line {line - first + 1}" for number, first in cells.get(path, ()) if first <= line]
    return begun[-1] if begun else f"line {line}"


def name_place(path: str, line: int) -> str:
    """Write a place as a report does."""
    file = names.get(path, "")
    if cells.get(path):
        file = file.removesuffix(".py") + ".ipynb" if file else ""
    return f"{file}, {name_line(path, line)}".removeprefix(", ")


def syntax_message(error: SyntaxError) -> str:
    """Some messages end in the number of another line."""
    start, _, end = str(error.msg).rpartition(" line ")
    number = end.removesuffix(")")
    if not start or not number.isdecimal():
        return str(error.msg)
    return f"{start} {name_line(str(error.filename), int(number))}{end[len(number) :]}"


def tell(error: BaseException) -> str:
    try:
        return f"{type(error).__name__}: {error}"[:1000].removesuffix(": ")
    except Exception:  # its __str__ is the solution's own code
        return type(error).__name__


def frames(error: BaseException) -> "list[tuple[str, str, int]]":
    """Return the file, the function and the line of each call that the error left, innermost first."""
    found, entry = [], error.__traceback__
    while entry:
        found.append((entry.tb_frame.f_code.co_filename, entry.tb_frame.f_code.co_name, entry.tb_lineno))
        entry = entry.tb_next
    return found[::-1]


def places(error: BaseException) -> list[Place]:
    own = [(path, line, 0) for path, _, line in frames(error) if line and path in loader.codes]
    return list(dict.fromkeys(own))[:MAX_PLACES]


def suspect_module(error: BaseException, folder: str) -> str:
    """Return the standard module that the error may come from a failure to import, or ""."""
    # A package whose folder cannot be read is imported as an empty one.
    for name in sorted(sys.stdlib_module_names & sys.modules.keys()):
        if getattr(getattr(sys.modules[name], "__spec__", None), "origin", "") is None:
            return name
    calls = [(path, function) for path, function, _ in frames(error) if path != "<etude>"]
    in_library = [path for path, function in calls if function == "<module>" and not path.startswith((folder, "<string>"))]
    for path in in_library[::-1]:
        for root in sys.path:
            if path.startswith(root + os.sep):
                return loader.module_name(path[len(root) + 1 :].replace(os.sep, "/"))
    if isinstance(error, ImportError):
        return error.name if type(error.name) is str else ""
    importing = isinstance(error, SyntaxError) or any(path.startswith("<frozen importlib") for path, _ in calls)
    return loader.Finder.last if importing else ""


def distance(a: str, b: str) -> int:
    """Count the edits between two names as Python does for its own hints: 1 for a change of case, and 2 for any other."""
    row = list(range(0, 2 * len(b) + 1, 2))
    for x in a:
        above, row = row, [row[0] + 2]
        for j, y in enumerate(b):
            row.append(min(above[j] + (x != y) + (x.lower() != y.lower()), above[j + 1] + 2, row[j] + 2))
    return row[-1]


def nearest(name: str, known: "list[str]") -> str:
    """Return the known name that may have been meant, or ""."""
    found, least = "", 2 * MAX_NAME
    for other in known[:MAX_NAMES]:
        most = min(least - 1, (len(name) + len(other) + 3) // 3)
        is_near = other != name and other.isidentifier() and other[0] != "_" and 2 * abs(len(name) - len(other)) <= most
        if is_near and (edits := distance(name, other)) <= most:
            found, least = other, edits
    return found


def suggestion(error: "NameError | AttributeError") -> str:
    """Return the hint at an unknown name, which Python adds only when it prints a traceback."""
    name, entry = error.name, error.__traceback__
    if type(name) is not str or len(name) > MAX_NAME or not entry:
        return ""
    while entry.tb_next:
        entry = entry.tb_next
    frame, code = entry.tb_frame, entry.tb_frame.f_code
    is_module = isinstance(error, NameError) and name in sys.stdlib_module_names
    if isinstance(error, AttributeError):
        meant = nearest(name, dir(error.obj))
    elif "self" in frame.f_locals and name in dir(frame.f_locals["self"]):
        meant = "self." + name
    else:
        own = [*code.co_varnames, *code.co_cellvars, *code.co_freevars, *frame.f_globals]
        meant = nearest(name, own if is_module else [*own, *frame.f_builtins])
    hints = [f"Did you mean: '{meant}'?"] if meant else []
    if is_module:
        hints.append(f"Did you forget to import '{name}'?")
    return ". " + " ".join(hints) if hints else ""


def classify(error: BaseException, mode: str, loading: bool) -> tuple[str, str]:
    """Return the cause and the text of an error that running code raised."""
    text = tell(error)
    if isinstance(error, ImportError) and loading:
        return "build", text + ("; " + packages.importable() if type(error) is ModuleNotFoundError else "")
    if isinstance(error, (TypeError, AttributeError)) and "NoneType" in text:
        return "nil", text
    if type(error) is NameError or type(error) is AttributeError:
        try:
            return "crash", text + suggestion(error)
        except Exception:  # a __dir__ is the solution's own code
            return "crash", text
    if type(error).__name__ == "BdbQuit" or isinstance(error, NoDebugger):
        text = NO_DEBUGGER
    elif isinstance(error, RecursionError):
        text = "RecursionError: the calls never reach a base case"
    elif isinstance(error, TypeError) and "unhashable type: 'list'" in text:
        text += "; " + NO_LISTS
    elif isinstance(error, SystemExit):
        text = f"it exited with status {error.code}" if mode == "program" else "it exited instead of returning"
    elif isinstance(error, EOFError) and mode == "function":
        text = NO_INPUT + (MAIN_GUARD if loading else "")
    return next((cause for kind, cause in CAUSES.items() if isinstance(error, kind)), "crash"), text


def describe(error: BaseException, files: dict[str, str], mode: str, loading: bool, folder: str) -> list[object]:
    """Return the cause and class, the text, the places and the suspect module. files has the solution's names by their paths."""
    cause, module = "build", ""
    if isinstance(error, Unbuilt):
        text, *where = error.args
        cause = "missing" if isinstance(error, Missing) else cause
    elif isinstance(error, loader.Uncompiled):
        text, where = f"{files[error.args[0]]} cannot be compiled: {tell(error.args[1])}", []
    elif isinstance(error, SyntaxError) and error.filename in files:
        text, where = f"{type(error).__name__}: {syntax_message(error)}", [(error.filename, error.lineno or 1, error.offset or 0)]
    else:
        cause, text = classify(error, mode, loading)
        where, module = places(error), suspect_module(error, folder)
    shown = [[files[path], line, column] for path, line, column in where if path in files]
    if cause != "build":
        cause += " " + type(error).__name__
    return [cause, text.replace(folder + os.sep, ""), shown, module]
