"""Compiles kernels for the CPU and runs them there, thread by thread."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

SOURCES = Path(__file__).with_name("simulator")
# What synclint assumes never happens ends the run, which is then discarded.
UNDEFINED = "signed-integer-overflow,integer-divide-by-zero,shift"
KERNEL_FLAGS = [
    *(
        "-std=c++17",
        "-Wno-everything",
        "-ferror-limit=0",
        "-fno-exceptions",
        "-include",
        SOURCES / "Cuda.inc",
    ),
    *(
        f"-fsanitize={UNDEFINED}",
        f"-fsanitize-trap={UNDEFINED}",
        "-ftrap-function=discardRun",
    ),
]

ENTER = "if (sim::Frame Loop(__LINE__); true)"
# Each keeps a line on its line, so that both sides use the same numbers.
REWRITES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (
            r"for \((.*;) (.*); (.*)\) \{$",
            rf"{ENTER} for (\1 sim::iterate() && (\2); \3) {{",
        ),
        (r"&& \(\);", ";"),
        (r"(for \(int \w+ : \w+\)|\bdo) \{$", rf"{ENTER} \1 {{ sim::iterate();"),
        (r"while (\(.*\)) \{$", rf"{ENTER} while (sim::iterate() && \1) {{"),
        (r"\{ (again\d+:)$", r"{ sim::Frame Loop(__LINE__); \1 sim::iterate();"),
        (r"(?<= )([\w*.]+(?:\[[^]]*\])?) ([-+*]=) ", r"sim::Exact{\1} \2 "),
        (r"^ .*\bphase\d*(\(|->|\{).*[;}]$", r"{ sim::Frame Call(__LINE__); \g<0> }"),
        (r'asm volatile\("bar\.sync 0;".*\)', "__syncthreads()"),
        (r'asm\(".*%%laneid;" : "=r"\((\w+)\)\)', r"\1 = laneId()"),
        (r"(\S.*)<<<(.*)>>>\(", r"launch(__LINE__, \1, \2, "),
        (
            r"cudaLaunchKernel\(\(void \*\)(.*), arguments, 0, 0\)",
            r"launch(__LINE__, \1, in, out, n, m, s)",
        ),
    ]
]


@dataclass
class Request:
    """One run of one block. Simulator.cpp says what the fields mean."""

    kernel: int
    seed: int
    launch_line: int
    # By the names that examples use: n, m, s, gridDim.x, blockIdx.x, blockDim...
    values: dict
    compare_blocks: bool
    budget: int = 5_000
    watched: tuple = (0,) * 8

    def __str__(self):
        values = self.values
        fields = [
            *(
                self.kernel,
                self.seed,
                self.launch_line,
                values["n"],
                values["m"],
                values["s"],
            ),
            *(values["gridDim.x"], values["gridDim.y"], 1, *values["blockDim"]),
            *(
                values["blockIdx.x"],
                values["blockIdx.y"],
                int(self.compare_blocks),
                self.budget,
            ),
        ]
        return " ".join(map(str, [*fields, *self.watched]))


class Answer:
    """How a run ended, the values that the kernel really got, and its first fault."""

    def __init__(self, line):
        self.status, fault, *self.numbers = line.split()
        self.fault = None if fault == "none" else fault

    @property
    def values(self):
        numbers = list(map(int, self.numbers[:12]))
        return {
            **dict(zip(["n", "m", "s"], numbers[:3], strict=True)),
            **{f"gridDim.{axis}": numbers[3 + at] for at, axis in enumerate("xyz")},
            "blockDim": tuple(numbers[6:9]),
            **{f"blockIdx.{axis}": numbers[9 + at] for at, axis in enumerate("xyz")},
        }

    @property
    def fault_lines(self):
        """The lines of the loops and calls around the fault, and its own."""
        return list(map(int, self.numbers[12:]))


def host_of(index, kernel):
    arguments = "sim::input(), sim::output(), L.N, L.M, L.S"
    instance = re.search(r"\bkernel<[^<>]+>", kernel.text)
    name = instance[0] if instance else "kernel"
    calls = f"::launch(0, k{index}::{name}, L.Grid, L.Block, {arguments});"
    if kernel.has_host:
        calls += f" k{index}::run({arguments}, L.Grid.X, L.Block.X);"
    return f"[](const sim::Launch &L) {{ {calls} }},"


def unit_of(index, start, kernel):
    """The kernel on its architecture and its lines, with no macro left behind."""
    macros = ["__CUDA_ARCH__", *re.findall(r"#define (\w+)", kernel.text)]
    return [
        f"#define __CUDA_ARCH__ {kernel.arch}",
        f"#line {start - 1}",
        *(f"namespace k{index} {{", kernel.text, "}"),
        *(f"#undef {macro}" for macro in macros),
    ]


def translate(batch):
    text = "\n".join(
        line
        for index, kernel in enumerate(batch.kernels)
        for line in unit_of(index, batch.starts[index], kernel)
    )
    for pattern, replacement in REWRITES:
        text = pattern.sub(replacement, text)
    hosts = (
        f"#line {start}\n{host_of(index, kernel)}"
        for index, (start, kernel) in enumerate(
            zip(batch.starts, batch.kernels, strict=True)
        )
    )
    return "\n".join(
        [text, "void (*const sim::Hosts[])(const sim::Launch &) = {", *hosts, "};\n"]
    )


def ill_formed(compiler, source, batch):
    """The indices of the kernels that do not compile, or may use no value."""
    strict = ["-Werror=return-type", "-Werror=uninitialized"]
    command = [*compiler, *strict, "-fsyntax-only", source]
    errors = subprocess.run(command, capture_output=True, text=True).stderr
    lines = re.findall(r"kernels\.cpp:(\d+):\d+: (?:error|note)", errors)
    return {batch.owner(int(line)) for line in lines}


class Simulator:
    def __init__(self, compiler, folder):
        self.compiler = compiler
        self.source = folder / "kernels.cpp"
        self.program = folder / "kernels"
        self.runtime = folder / "Simulator.o"
        flags = ["-std=c++20", "-O1", "-U_FORTIFY_SOURCE", "-c", "-o", self.runtime]
        subprocess.run([compiler, *flags, SOURCES / "Simulator.cpp"], check=True)

    def ill_formed(self, batch):
        self.source.write_text(translate(batch))
        return ill_formed([self.compiler, *KERNEL_FLAGS], self.source, batch)

    def load(self, batch):
        self.source.write_text(translate(batch))
        command = [
            self.compiler,
            *KERNEL_FLAGS,
            self.source,
            self.runtime,
            "-o",
            self.program,
        ]
        subprocess.run(command, check=True)

    def run(self, requests):
        text = "".join(f"{request}\n" for request in requests)
        output = subprocess.check_output([self.program], input=text, text=True)
        return list(zip(requests, map(Answer, output.splitlines()), strict=True))
