"""Stands in for synclint: replace.py OLD NEW [OPTION]... FILE -- [FLAG]..."""

import sys
from pathlib import Path

source = Path(sys.argv[sys.argv.index("--") - 1])
source.write_bytes(source.read_bytes().replace(*map(str.encode, sys.argv[1:3])))
print('{"findings": []}')
