"""Prints what breaks the rules of the source tree's layout.

usage: check_layout.py ROOT
"""

import re
import sys
from collections import Counter
from pathlib import Path

MOST_SOURCES = 22
# So that they can work on IR that was read from a file.
FREE_OF_CLANG = ("IR", "Analysis")

root = Path(sys.argv[1])
lib = root / "lib"
order = re.findall(r"add_subdirectory\((.+)\)", (lib / "CMakeLists.txt").read_text())
includes = {
    file: re.findall(r'^\s*#\s*include ["<](.+?)[">]', file.read_text(), re.MULTILINE)
    for folder in (lib, root / "tool")
    for file in sorted(folder.rglob("*"))
    if file.suffix in (".cpp", ".h")
}


def crowded_folders():
    counts = Counter(file.parent for file in includes if file.suffix == ".cpp")
    for folder, count in counts.items():
        if count > MOST_SOURCES:
            yield folder, f"has {count} .cpp files, more than {MOST_SOURCES}"


def namesakes():
    headers = {}
    for file in includes:
        if file.suffix == ".h" and headers.setdefault(file.name, file) != file:
            yield file, f"has the name of {headers[file.name].relative_to(root)}"


def backward_includes():
    ranks = {lib / folder: rank for rank, folder in enumerate(order)}
    for file, names in includes.items():
        if lib not in file.parents:
            continue
        if file.parent not in ranks:
            yield file, "is in a folder that lib/CMakeLists.txt does not list"
            continue
        for name in names:
            if ".." in Path(name).parts:
                yield file, f"includes {name} by a relative path"
            elif ranks.get((lib / name).parent, 0) > ranks[file.parent]:
                yield file, f"includes {name}, which is later in lib/CMakeLists.txt"


def way_to_clang(file, seen):
    """The headers through which the file includes one of Clang's, if any."""
    for name in includes.get(file, []):
        if name.startswith("clang"):
            return [name]
        if name not in seen:
            seen.add(name)
            if rest := way_to_clang(lib / name, seen):
                return [name, *rest]
    return []


def uses_of_clang():
    for file in includes:
        is_free = any(lib / folder in file.parents for folder in FREE_OF_CLANG)
        if is_free and (way := way_to_clang(file, set())):
            yield file, f"includes {' -> '.join(way)}"


faults = [*crowded_folders(), *namesakes(), *backward_includes(), *uses_of_clang()]
for path, fault in faults:
    print(path.relative_to(root), fault)
sys.exit(bool(faults))
