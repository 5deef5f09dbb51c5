#!/usr/bin/env python3
"""Checks synclint against random kernels whose threads are run on the CPU.

Fails if a sync point diverges and is not reported, if an example does not
replay, if a kernel is not analysed, or if too many kernels that never diverged
are flagged. A kernel depends only on its seed.

With --arch the kernels vary by __CUDA_ARCH__, and each has a file of its own.
"""

import argparse
import shlex
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from architectures import ArchitectureJudge
from checker import Checker
from grammar import FAMILIES, generate
from judge import FAILURES, Judge
from kernels import ARCHITECTURES, Kernel
from reducer import reduce
from simulator import Simulator

BATCH_SIZE = 250
PROBLEMS = (*FAILURES, "undecided-example", "false-alarm")
COLUMNS = ("kernels", "diverge", "unclear", "even", "examples", *PROBLEMS)


def architectures(text):
    return [] if text == "none" else [int(each) for each in text.split(",")]


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--synclint", default="synclint", type=shlex.split, help="the command to test")
    add("--compiler", default="clang++-22", help="the Clang that compiles for the CPU")
    add("--count", type=int, default=350, help="how many kernels")
    add(
        "--seed",
        type=int,
        default=0,
        help="the first kernel's seed; the others follow it",
    )
    add(
        "kernels", nargs="*", help="instead, these seeds, or files with one kernel each"
    )
    add(
        "--arch",
        type=architectures,
        metavar="LIST",
        help="the architectures to name to synclint, such as 70,80,90, or `none`",
    )
    add(
        "--max-false-alarms",
        type=float,
        default=0.5,
        help="as a share of the even kernels",
    )
    add(
        "--show",
        nargs="+",
        choices=PROBLEMS,
        default=FAILURES,
        help="the problems to list",
    )
    add(
        "--reduce",
        type=int,
        default=1,
        metavar="N",
        help="print N reduced kernels for each",
    )
    return parser.parse_args()


def make_judge(args, folder):
    simulator = Simulator(args.compiler, folder)
    if args.arch is None:
        return Judge(Checker(args.synclint, folder, ["-arch=sm_80"]), simulator)
    flags = [f"-gencode=arch=compute_{arch},code=sm_{arch}" for arch in args.arch]
    return ArchitectureJudge(
        Checker(args.synclint, folder, flags),
        simulator,
        [10 * arch for arch in args.arch] or ARCHITECTURES,
    )


def load(name, families):
    if name.isdigit():
        return Kernel(name, *generate(int(name), families))
    return Kernel(name, "file", Path(name).read_text().splitlines())


def tally(outcome):
    """A kernel is even if it ran and never diverged. Other inputs may yet make it."""
    kind = "diverge" if outcome.diverges else "unclear" if outcome.unclear else "even"
    return Counter(
        ["kernels", kind, *outcome.problems],
        examples=outcome.examples,
        partly=int(outcome.depends_on_arch),
    )


def print_table(rows):
    print("family ", *COLUMNS, sep="  ")
    for family, counts in rows.items():
        print(
            f"{family:7}",
            *(f"{counts[name]:{len(name)}}" for name in COLUMNS),
            sep="  ",
        )


def print_problems(judge, problem, outcomes, reduced):
    for at, outcome in enumerate(
        sorted(outcomes, key=lambda each: len(each.kernel.text))
    ):
        if at < reduced:
            outcome = reduce(judge, outcome, problem)
        kernel = outcome.kernel
        print(
            f"{problem} in {kernel.name} ({kernel.family}): {outcome.problems[problem]}"
        )
        if at < reduced:
            print(kernel.text, end="\n\n", flush=True)


def main():
    args = parse_arguments()
    names = args.kernels or [str(args.seed + at) for at in range(args.count)]
    families = FAMILIES if args.arch is None else ("arch",)
    rows = defaultdict(Counter)
    shown = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        judge = make_judge(args, Path(folder))
        for first in range(0, len(names), BATCH_SIZE):
            batch = [load(name, families) for name in names[first : first + BATCH_SIZE]]
            for outcome in judge(batch):
                rows[outcome.kernel.family] += tally(outcome)
                for problem in outcome.problems.keys() & args.show:
                    shown[problem].append(outcome)
        total = sum(rows.values(), Counter())
        print_table(rows | {"total": total})
        if args.arch is not None:
            print(f"{total['partly']} diverge on only some architectures")
        rate = total["false-alarm"] / max(total["even"], 1)
        print(
            f"flagged {rate:.1%} of the even kernels, limit {args.max_false_alarms:.1%}"
        )
        sys.stdout.flush()
        for problem in args.show:
            print_problems(judge, problem, shown[problem], args.reduce)
    return int(
        any(total[failure] for failure in FAILURES) or rate > args.max_false_alarms
    )


if __name__ == "__main__":
    sys.exit(main())
