#!/usr/bin/env python3
"""Measures how synclint's time and memory grow with the size of its input.

Each shape is checked at 1, 10 and 100 times a usual size. The cost of checking
a trivial kernel is taken off. `power` is the exponent of the last step, so 1 is
linear and 2 quadratic. Exits 1 if some shape is not about linear.
"""

import argparse
import math
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

SCALES = (1, 10, 100)
MAX_POWER = 1.4
# Differences below these are noise.
FLOOR_SECONDS, FLOOR_MEGABYTES = 0.03, 4
# A limit is an answer too, if it comes within this many trivial checks.
QUICK = 100


def lines(count, pattern):
    return "".join(pattern.format(i=i, next=i + 1) + "\n" for i in range(count))


def kernel(body, name="k"):
    return f"__global__ void {name}(int *data, int n) {{\n{body}}}\n"


SUSPECT = "if (threadIdx.x / blockDim.x < n) __syncthreads();\n"


def kernels(count):
    loop = "for (int i = 0; i < n; ++i) { data[threadIdx.x] += i; __syncthreads(); }\n"
    return "".join(kernel(loop, f"k{i}") for i in range(count))


def launches(count):
    calls = lines(count, "k<<<{next}, 64>>>(data, 64 * {next});")
    body = "for (int i = threadIdx.x; i < n; i += 64) __syncthreads();\n"
    return kernel(body) + f"void run(int *data) {{\n{calls}}}\n"


def statements(count):
    body = lines(count, "n = n * 3 + data[{i}];")
    return kernel(body + "if (n) __syncthreads();\n")


def branches(count):
    body = lines(count, "if (data[threadIdx.x] > {i}) v += {i};")
    return kernel(f"int v = 0;\n{body}data[threadIdx.x] = v;\n{SUSPECT}")


def loops(count):
    return kernel(lines(count, "for (int i = 0; i < n + {i}; ++i) __syncthreads();"))


def barriers(count):
    return kernel(lines(count, "data[threadIdx.x] += {i}; __syncthreads();"))


def shared_flags(count):
    step = "if (threadIdx.x == 0) flag = data[{i}]; __syncthreads();"
    step += " if (flag) __syncthreads(); __syncthreads();"
    return kernel("__shared__ int flag;\n" + lines(count, step))


def proofs(count):
    step = "if (threadIdx.x < (n + {i}u) % 1000 * 64) __syncthreads();"
    return kernel(lines(count, step)) + "void run(int n) { k<<<1, 64>>>(0, n); }\n"


def findings(count):
    return kernel(lines(count, "if (threadIdx.x == n + {i}) __syncthreads();"))


def returns(count):
    return kernel(lines(count, "if (threadIdx.x == n + {i}) return; __syncthreads();"))


def guards(count):
    return kernel(
        lines(count, "if (threadIdx.x == n + {i}) return;") + "__syncthreads();\n"
    )


def selection(arms):
    """The ways to the last arm, and the value of every arm, decide a barrier."""
    return kernel(f"int v = 0;\n{arms}\nif (v) __syncthreads();\n")


def switch_cases(count):
    cases = lines(count, "case {i}: v = data[{i}]; break;")
    return selection(f"switch (n) {{\n{cases}default: {SUSPECT}}}")


def else_ifs(count):
    return selection(lines(count, "if (n == {i}) v = data[{i}]; else") + SUSPECT)


def alternatives(count):
    terms = lines(count, "threadIdx.x == data[{i}] ||")
    return kernel(f"if ({terms} n < 0) return;\n__syncthreads();\n")


def summands(count):
    terms = lines(count, "data[{i}] +")
    return kernel(f"n = {terms} n;\nif (threadIdx.x < n) __syncthreads();\n")


def variables(count):
    declared = lines(count, "int v{i} = n + {i};")
    changed = lines(count, "if (data[{i}]) v{i} += n;")
    used = lines(count, "n ^= v{i};")
    loop = f"for (int i = 0; i < n; ++i) {{\n{changed}}}\n"
    return kernel(f"{declared}{loop}{used}if (n) __syncthreads();\n")


def nested_branches(depth):
    return kernel(lines(depth, "if (n > {i}) {{") + SUSPECT + "}\n" * depth)


def nested_loops(depth):
    heads = lines(depth, "for (int i{i} = 0; i{i} < n; ++i{i}) {{")
    return kernel(heads + SUSPECT + "}\n" * depth)


def calls(depth, body, first="__syncthreads(); return n;"):
    head = "__device__ int f{next}(int n) {{ "
    chain = f"__device__ int f0(int n) {{ {first} }}\n" + lines(
        depth, head + body + " }}"
    )
    return chain + kernel(f"if (f{depth}(n)) __syncthreads();\n")


def call_depth(depth):
    return calls(depth, "return f{i}(n + 1);")


def doubling_barriers(depth):
    return calls(depth, "return f{i}(n) + f{i}(n + 1);")


def doubling_values(depth):
    return calls(depth, "return f{i}(n) + f{i}(n + 1);", first="return n & 1;")


# With the usual size of each.
SHAPES = {
    **dict.fromkeys([kernels, barriers, loops, branches], 20),
    **dict.fromkeys([statements], 200),
    **dict.fromkeys([summands], 500),
    **dict.fromkeys([switch_cases], 100),
    **dict.fromkeys([variables, else_ifs, alternatives], 30),
    **dict.fromkeys([guards], 10),
    **dict.fromkeys([launches, shared_flags, proofs, findings, returns], 5),
    **dict.fromkeys([call_depth, doubling_barriers, doubling_values], 5),
    **dict.fromkeys([nested_branches, nested_loops], 3),
}


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    status: int


def measure(command, source, repeats):
    """The CPU time and peak memory of synclint and its workers, at their least."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.cu")
        path.write_text(source)
        costs = []
        while len(costs) < repeats and sum(cost.seconds for cost in costs) < 2:
            arguments = [*command, "--no-cache", path, "--", "-nocudainc"]
            quiet = subprocess.DEVNULL
            with subprocess.Popen(arguments, stdout=quiet, stderr=quiet) as process:
                _, status, usage = os.wait4(process.pid, 0)
            seconds, code = (
                usage.ru_utime + usage.ru_stime,
                os.waitstatus_to_exitcode(status),
            )
            costs.append(Cost(seconds, usage.ru_maxrss / 1024, code))
    return min(costs)


def power(smaller, larger, base, floor):
    return math.log10(max(larger - base, floor) / max(smaller - base, floor))


def main():
    by_name = {shape.__name__: shape for shape in SHAPES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--synclint", default="build/bin/synclint", type=shlex.split)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=by_name, metavar="SHAPE")
    args = parser.parse_args()

    base = measure(args.synclint, kernel("__syncthreads();\n"), args.repeats)
    if base.status != 0:
        sys.exit("synclint fails on a trivial kernel")
    print(f"a trivial kernel: {base.seconds:.2f} s, {base.megabytes:.0f} MB")
    print(f"{'shape':18}{'size':>5}{'seconds':>21}{'power':>6}{'MB':>18}{'power':>6}")
    steep = False
    for name in args.only or by_name:
        shape = by_name[name]
        sources = (shape(SHAPES[shape] * scale) for scale in SCALES)
        costs = [measure(args.synclint, source, args.repeats) for source in sources]
        seconds, megabytes, statuses = zip(*costs, strict=True)
        time = power(*seconds[1:], base.seconds, FLOOR_SECONDS)
        memory = power(*megabytes[1:], base.megabytes, FLOOR_MEGABYTES)
        if statuses[-1] in (0, 1):
            fits = max(time, memory) <= MAX_POWER
            verdict = "" if fits else "NOT LINEAR"
        else:
            fits = statuses[-1] == 2 and max(seconds) <= QUICK * base.seconds
            scale = SCALES[[status in (0, 1) for status in statuses].index(False)]
            verdict = f"not analysed from {scale} times" + ("" if fits else ", SLOWLY")
        steep |= not fits
        row = f"{name:18}{SHAPES[shape]:5}"
        row += "".join(f"{each:7.2f}" for each in seconds) + f"{time:6.1f}"
        row += "".join(f"{each:6.0f}" for each in megabytes) + f"{memory:6.1f}"
        print(f"{row}  {verdict}".rstrip(), flush=True)
    return int(steep)


if __name__ == "__main__":
    sys.exit(main())
