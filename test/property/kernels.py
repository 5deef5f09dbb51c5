"""Kernels, and the files that hold many of them."""

import bisect
import functools
import re
from dataclasses import dataclass

PREAMBLE = [
    "#include <assert.h>",
    "#include <cooperative_groups.h>",
    "#include <string.h>",
    "namespace cg = cooperative_groups;",
]
# Values of __CUDA_ARCH__, with one at least on either side of each $pivot.
ARCHITECTURES = (
    520,
    600,
    610,
    700,
    720,
    750,
    800,
    860,
    870,
    890,
    900,
    1000,
    1030,
    1200,
    1210,
)


@dataclass
class Kernel:
    """A kernel with its helpers and, in `run`, any launches."""

    name: str
    family: str
    lines: list[str]
    # The value of __CUDA_ARCH__ when it is run.
    arch: int = 800

    @functools.cached_property
    def text(self):
        return "\n".join(self.lines)

    @property
    def has_host(self):
        return "void run(" in self.text

    @property
    def width_is_known(self):
        return self.has_host and not re.search(r"\bthreads\b(?!\) \{)", self.text)

    @functools.cached_property
    def launches(self):
        """The indices of the lines that launch it."""
        launch = re.compile("<<<|cudaLaunchKernel")
        return [at for at, line in enumerate(self.lines) if launch.search(line)]


class Batch:
    """Kernels laid out in one file, so that it is parsed once for all."""

    def __init__(self, kernels):
        self.kernels = kernels
        self.lines = list(PREAMBLE)
        # The number of each kernel's first line.
        self.starts = []
        for index, kernel in enumerate(kernels):
            self.starts.append(len(self.lines) + 2)
            self.lines += [f"namespace k{index} {{", *kernel.lines, "}"]

    def owner(self, line):
        """The index of the kernel that holds this line, or -1."""
        return bisect.bisect_right(self.starts, line) - 1

    def line(self, number):
        return self.lines[number - 1].strip()
