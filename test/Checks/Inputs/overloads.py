"""usage: overloads.py MODEL_FOLDER

Prints a source that uses each name in the tables with each number of operands.
"""

import re
import sys
from pathlib import Path


def names(table):
    text = Path(sys.argv[1], table).read_text()
    rows = re.findall(r'\{"([\w.*]+)",\s+\w+,\s+\w+[,}]', text)
    assert rows, table
    return sorted({row.replace("*", "x") for row in rows})


def kernel(name, statements, head=""):
    print(f"{head}__global__ void {name}(int *p, int n, {'T' if head else 'int'} t) {{")
    print("auto g = cooperative_groups::thread_block();", *statements, "}", sep="\n")


def lists(*firsts):
    return [""] + [
        ", ".join([first] + ["n"] * more) for first in firsts for more in (0, 1, 2, 4)
    ]


def declare(name):
    return f"template <class... A> __device__ int {name}(A...);"


intrinsics, operations = names("Intrinsics.cpp"), names("Groups.cpp")
# Clang does not let its own builtins be overloaded.
functions = [n for n in intrinsics if not n.startswith(("__builtin", "__nvvm"))]

print('# 1 "library.h" 3')
print("namespace cooperative_groups { struct thread_block {")
print(*map(declare, operations), "};", *map(declare, operations), "}", sep="\n")
for space in ("std", "cuda", "nvcuda::wmma"):
    print(f"namespace {space} {{", *map(declare, functions), "}", sep="\n")
print(*map(declare, functions), sep="\n")
print('# 1 "user.cu"')

callees = [f"{s}::{n}" for s in ("", "std", "cuda", "nvcuda::wmma") for n in functions]
callees += [f"{s}{n}" for s in ("g.", "cooperative_groups::") for n in operations]
for index, callee in enumerate(callees):
    firsts = ("p", "t", "g") if callee.startswith("coop") else ("p", "t")
    calls = [f"if (n == {i}) {callee}({a});" for i, a in enumerate(lists(*firsts))]
    kernel(f"call{index}", calls)
    kernel(f"pattern{index}", calls, "template <class T> ")

for index, mnemonic in enumerate(names("Ptx.cpp")):
    operands = [", ".join([o] * n) for o in ("%0", "[%1]", "{}") for n in range(6)]
    kernel(
        f"assembly{index}",
        [
            f'if (n == {i}) asm volatile("{mnemonic} {o};" : "+r"(t) : "l"(p));'
            for i, o in enumerate(operands)
        ],
    )
