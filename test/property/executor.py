"""Compiles kernels for the CPU, and asks there which of their accesses race."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from simulator import ill_formed

SOURCES = Path(__file__).with_name("executor")
KERNEL_FLAGS = [
    *("-std=c++17", "-Wno-everything", "-ferror-limit=0", "-fwrapv"),
    *("-fno-exceptions", "-fno-asynchronous-unwind-tables"),
    *("-include", SOURCES / "Cuda.inc"),
    *("-fsanitize=thread,array-bounds", "-mllvm", "-tsan-instrument-read-before-write"),
    *("-fsanitize-trap=array-bounds", "-ftrap-function=discardRun"),
]
# Each keeps a line on its line, so that both sides use the same numbers.
REWRITES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (r"^(#include .*|namespace cg .*|.*<<<.*)$", ""),
        (r"extern (__shared__ .*)\[\]", r"\1[1024]"),
        (r"^ .*\{$", r"\g<0> executor::at(__LINE__);"),
        (r"^ +(?![ }/]|for |__shared__)", r" executor::at(__LINE__); "),
    ]
]
# The kinds of access that a verb may stand for, as bits of Executor.cpp's Kind.
KINDS = {"reads": 1, "writes": 2 | 4, "updates": 1 | 2 | 4}


@dataclass
class Claim:
    """One side of a race."""

    thread: tuple
    line: int
    verb: str


@dataclass
class Request:
    """One run of one block."""

    kernel: int
    seed: int
    shape: tuple
    n: int
    claims: tuple = ()

    def __str__(self):
        fields = [self.kernel, self.seed, *self.shape, self.n]
        for claim in self.claims:
            fields += [self.rank(claim.thread), claim.line, KINDS[claim.verb]]
        return " ".join(map(str, fields + [0] * (12 - len(fields))))

    def rank(self, thread):
        (x, y, z), (width, height, depth) = thread, self.shape
        if x >= width or y >= height or z >= depth:
            return width * height * depth
        return x + width * (y + height * z)


class Answer:
    def __init__(self, line):
        numbers = list(map(int, line.split()))
        # Whether the run counts, and how much of the claims it bears out.
        self.valid, self.lines_race, self.threads_race = map(bool, numbers[:3])
        # The thread and the line of each side of some race, or nothing.
        self.race = list(zip(numbers[3::2], numbers[4::2], strict=True))


def translate(batch):
    text = "\n".join(batch.lines)
    for pattern, replacement in REWRITES:
        text = pattern.sub(replacement, text)
    entries = (
        f"#line {start}\n(void *)k{index}::kernel,"
        for index, start in enumerate(batch.starts)
    )
    return "\n".join([text, "void *const executor::Kernels[] = {", *entries, "};\n"])


class Executor:
    def __init__(self, compiler, folder):
        self.compiler = compiler
        self.source = folder / "kernels.cpp"
        self.object = folder / "kernels.o"
        self.program = folder / "kernels"
        self.runtime = folder / "Executor.o"
        flags = ["-std=c++20", "-O2", "-U_FORTIFY_SOURCE", "-c", "-o", self.runtime]
        subprocess.run([compiler, *flags, SOURCES / "Executor.cpp"], check=True)

    def ill_formed(self, batch):
        self.source.write_text(translate(batch))
        return ill_formed([self.compiler, *KERNEL_FLAGS], self.source, batch)

    def load(self, batch):
        self.source.write_text(translate(batch))
        # Linked apart, or the driver would add ThreadSanitizer's own runtime.
        for arguments in (
            [*KERNEL_FLAGS, "-c", self.source, "-o", self.object],
            [self.object, self.runtime, "-o", self.program],
        ):
            subprocess.run([self.compiler, *arguments], check=True)

    def run(self, requests):
        text = "".join(f"{request}\n" for request in requests)
        output = subprocess.check_output([self.program], input=text, text=True)
        return list(zip(requests, map(Answer, output.splitlines()), strict=True))
