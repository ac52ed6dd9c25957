"""The start of every Python process: takes the compiled harness from the channel."""

import builtins
import marshal
import os
import sys

requests = int(os.environ["ETUDE_CHANNEL"].split(",")[0])
if sys.platform == "win32":
    import msvcrt

    requests = msvcrt.open_osfhandle(requests, os.O_BINARY)
size, bundle = int.from_bytes(os.read(requests, 4), "little"), b""
while len(bundle) < size:
    bundle += os.read(requests, size - len(bundle)) or sys.exit()
modules = dict(marshal.loads(bundle))
unpatched = dict(vars(builtins))  # tests may replace built-ins, which the harness must not notice
for name, code in modules.items():
    modules[name] = sys.modules[name] = type(sys)(name)
    modules[name].__builtins__ = unpatched
    exec(code, vars(sys.modules[name]))
for name in modules:  # a solution cannot import them
    del sys.modules[name]
sys.modules["__main__"] = type(sys)("__main__")
modules["serve"].main(requests)
