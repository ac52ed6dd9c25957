"""Finds the installed packages that the arguments name, and those that they need. It imports none of them."""

import json
import os
import re
import site
import sys
from importlib import metadata
from importlib.util import find_spec

sys.path[:] = filter(os.path.isabs, sys.path)
modules: dict[str, list[str]] = {}  # the file of each top-level module, or "", and then its folders
read: set[str] = set()
records: list[str] = []
versions: dict[str, str] = {}


def top_names(package: metadata.Distribution) -> set[str]:
    """Return the modules and folders that a package has put into its site's folder."""
    names = set((package.read_text("top_level.txt") or "").split())
    names.update(file.parts[0] for file in package.files or () if package.read_text("RECORD"))
    return names - {"..", "__pycache__"}


def add_module(name: str) -> bool:
    spec = find_spec(name) if name.isidentifier() and name not in sys.stdlib_module_names and name != "__main__" else None
    if spec:
        file, folders = spec.origin if spec.has_location and spec.origin else "", list(spec.submodule_search_locations or ())
        modules[name] = [file and os.path.realpath(file), *map(os.path.realpath, folders)]
        read.update(filter(os.path.exists, modules[name]))
    return bool(spec)


def add(package: metadata.Distribution) -> list[str]:
    """Add a package and what it needs, and return its modules."""
    title = package.metadata["Name"]
    is_new, versions[title] = title not in versions, package.version
    found = []
    for name in sorted(top_names(package)):
        path = os.path.realpath(str(package.locate_file(name)))
        if name.endswith((".libs", ".dist-info")):  # the first has a wheel's shared libraries
            read.add(path)
            records.extend([path] if name.endswith(".dist-info") else [])
        elif not name.endswith(".pth") and add_module(module := name.partition(".")[0]):
            found.append(module)
    # An editable install may tell of no module.
    if add_module(module := re.sub(r"\W", "_", title.lower())):
        found.append(module)
    for requirement in package.requires or () if is_new else ():
        needed, _, condition = requirement.partition(";")
        if "extra" not in condition:
            try:
                add(metadata.distribution(re.split(r"[^\w.-]", needed.strip())[0]))
            except metadata.PackageNotFoundError:  # it is for another system, or else the import will fail
                continue
    return found


def main() -> dict[str, object]:
    listed: set[str] = set()
    for name in sys.argv[1:]:
        try:
            package = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            return {"Missing": name, "Owners": metadata.packages_distributions().get(name), "Python": sys.executable}
        # Beside its own module, a package may have some that are private or need more than is installed.
        found = add(package)
        own = re.sub(r"\W", "_", name.lower())
        listed.update([own] if own in found else [module for module in found if module[0] != "_"])
    return {
        "Modules": modules,
        "Listed": sorted(listed),
        "Records": sorted(set(records)),
        "Read": sorted(read),
        "Versions": [f"{name} {version}" for name, version in versions.items()],
        "Sites": [*sys.path, site.getusersitepackages()],
    }


json.dump(main(), sys.stdout)
