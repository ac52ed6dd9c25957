"""Keeps a solution from the usual ways of reaching the step count."""

import sys

REFUSED = {
    *("os.exec", "gc.get_objects", "gc.get_referrers", "gc.get_referents"),
    *("sys._current_frames", "sys.settrace", "sys.setprofile"),
}
# Libraries take frames and code objects for good reasons; a solution has none.
INTROSPECTION = {"sys._getframe", "object.__getattr__", "object.__setattr__"}
INTERNALS = {"tb_frame", "gi_frame", "cr_frame", "ag_frame", "__code__", "gi_code", "cr_code", "ag_code"}


def install(filename: str) -> None:
    refused, introspection, internals, frame_at = (
        frozenset(REFUSED),
        frozenset(INTROSPECTION),
        frozenset(INTERNALS),
        sys._getframe,
    )
    looking: list[bool] = []

    def hook(event: str, args: tuple[object, ...]) -> None:
        if event in refused or event.startswith("ctypes."):
            raise PermissionError(f"a solution may not use {event}")
        if event not in introspection or looking or (len(args) > 1 and args[1] not in internals):
            return
        looking.append(True)  # looking is itself an event
        try:
            code = frame_at(1).f_code
        finally:
            looking.pop()
        if code.co_filename in (filename, "<string>") or code.co_name == "currentframe":
            raise PermissionError("a solution may not inspect frames or code objects")

    sys.addaudithook(hook)
