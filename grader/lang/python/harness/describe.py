"""Describes this Python, and compiles the harness for it. It runs on any Python 3."""

import base64
import json
import marshal
import os
import sys

sources = json.load(sys.stdin)
found: "dict[str, object]" = {"Version": list(sys.version_info[:3])}
if sys.version_info[:2] >= tuple(map(int, sys.argv[1:])):
    # What a virtual environment adds is found by the script installed.
    executable = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
    compiled = [(name, compile(source, "<etude>", "exec", optimize=2)) for name, source in sources]
    found["Executable"] = executable
    found["Read"] = [path for path in sys.path if os.path.isabs(path)] + [os.path.join(sys.base_prefix, "lib")]
    found["Standard"] = sorted(sys.stdlib_module_names)
    found["Bundle"] = base64.b64encode(marshal.dumps(compiled)).decode()
json.dump(found, sys.stdout)
