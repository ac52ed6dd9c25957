"""Runs a student's own call in pdb, outside grading. Its one argument is a job in JSON."""

import importlib
import json
import os
import pdb  # noqa: T100
import sys
import traceback
from typing import Any

import wire


def call(job: dict[str, Any]) -> None:
    """Make the calls in order, and the last of them in the debugger."""
    module = importlib.import_module(job["entry"].removesuffix(".py"))
    owner = module
    for each in job["calls"]:
        reader = wire.Reader(bytes.fromhex(each["args"]), None)  # type: ignore[arg-type]  # only a generator needs the channel
        reader.structs = {name: (getattr(module, name), fields) for name, fields in job["structs"].items()}
        function, args = getattr(owner, each["name"]), reader.items()
        if each is job["calls"][-1]:
            if (result := pdb.runcall(function, *args)) is not None:
                print("It returns", repr(result))
            return
        try:
            result = function(*args)
        except Exception as error:  # which may be that call's right answer
            print(each["name"], "raises", repr(error))
            continue
        if each["makes"]:
            owner = result


def main() -> None:
    with open(sys.argv[1], encoding="utf-8") as file:
        job = json.load(file)
    # The student's modules may have the harness's names.
    for name in os.listdir(sys.path[0]):
        sys.modules.pop(name.removesuffix(".py"), None)
    sys.path[0] = os.getcwd()
    sys.setrecursionlimit(10_000)
    keyboard = sys.stdin
    try:
        if job["calls"]:
            call(job)
        else:
            with open(job["entry"], encoding="utf-8") as file:
                code = compile(file.read(), os.path.abspath(job["entry"]), "exec")
            with open(job["input"], encoding="utf-8") as sys.stdin:
                pdb.Pdb(stdin=keyboard, stdout=sys.stdout).run(code, {"__name__": "__main__"})
    except Exception as error:
        sys.stdin = keyboard
        print("".join(traceback.format_exception_only(error)), end="")
        if not isinstance(error, SyntaxError):
            print("This is where it was raised; the variables can still be seen.")
            pdb.post_mortem(error.__traceback__)


main()
