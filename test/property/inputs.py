"""Chooses what a kernel is run with."""

import random
import re

from kernels import ARCHITECTURES
from simulator import Request

EXTREMES = [
    -(2**31),
    -129,
    -64,
    -32,
    -1,
    127,
    128,
    255,
    256,
    2**15,
    2**16,
    2**30,
    2**31 - 1,
]
WIDTHS = [2, 3, 8, 31, 32, 33, 48, 64, 64, 96, 128]


class Sampler:
    """Favours values around the kernel's own constants, where its branches turn."""

    def __init__(self, batch, index):
        self.index = index
        self.kernel = kernel = batch.kernels[index]
        self.launch_lines = [batch.starts[index] + at for at in kernel.launches] or [0]
        self.was_launched = False
        self.rng = random.Random(kernel.name)
        numbers = {int(number) for number in re.findall(r"\b\d{1,3}\b", kernel.text)}
        numbers -= set(ARCHITECTURES)
        self.constants = sorted(number for number in numbers if number >= 8) or [32]
        bounds = re.search(r"__launch_bounds__\((\d+)\)", kernel.text)
        self.max_threads = int(bounds[1]) if bounds else 1024
        # An axis that the kernel never reads is taken to have extent 1.
        self.reads = set(re.findall(r"(?:Idx|Dim)\.([yz])", kernel.text))

    def number(self):
        choice, kind = self.rng.choice, self.rng.random()
        if kind < 0.4:
            return self.rng.randrange(9)
        if kind < 0.8:
            return choice(self.constants) * choice([1, 1, 2, 3]) + choice(
                [0, 0, 0, 1, -1]
            )
        return self.rng.randrange(300) if kind < 0.93 else choice(EXTREMES)

    def extent(self, axis):
        return self.rng.choice([1, 1, 2, 3]) if axis in self.reads else 1

    def shape(self):
        choice = self.rng.choice
        width = choice([choice(WIDTHS), choice(self.constants) * choice([1, 1, 2])])
        shape = (width, self.extent("y"), self.extent("z"))
        fits = shape[0] * shape[1] * shape[2] <= self.max_threads
        return shape if fits else (self.max_threads, 1, 1)

    def request(self):
        choice = self.rng.choice
        values = {
            "n": self.number(),
            "m": self.number() % 2**32,
            "s": self.number(),
            "gridDim.x": choice([1, 2, 3, 4, 7, 1100]),
            "gridDim.y": self.extent("y"),
            "blockDim": self.shape(),
            "blockIdx.x": choice([0, 0, 1, 2, 3, -1, -1, self.rng.randrange(1100)]),
            "blockIdx.y": choice([0, 1]),
        }
        seed, launch = self.rng.randrange(2**16), choice(self.launch_lines)
        return Request(
            self.index, seed, launch, values, "this_grid" in self.kernel.text
        )
