"""Stands in for synclint. Says of a line what a `// says` comment above it has."""

import sys
from pathlib import Path

path = next(argument for argument in sys.argv if argument.endswith(".cu"))
for number, line in enumerate(Path(path).read_text().splitlines(), 1):
    if "--flag-everything" in sys.argv:
        for check in ("barrier", "warp-sync"):
            print(f"{path}:{number}:1: warning: who knows [cuda-divergent-{check}]")
    elif "// says " in line:
        print(f"{path}:{number + 1}:1: {line.partition('// says ')[2]}")
