"""Fails, and says why, if the module that the argument names cannot be imported."""

import sys

name = sys.argv[1]
try:
    __import__(name)
except Exception as error:
    # The name comes from a solution's process, so a part of a package that never existed is no news, and is not repeated.
    if not (isinstance(error, ModuleNotFoundError) and "." in name and f"{name}.".startswith(f"{error.name}.")):
        sys.exit(f"{type(error).__name__}: {error}")
else:
    if getattr(sys.modules[name].__spec__, "origin", "") is None:
        sys.exit("its folder cannot be read")
