#!/usr/bin/env python3
"""Checks synclint's races against random kernels whose threads are run on the CPU.

Fails if a witness is wrong, if a kernel that is proved has a race, if a kernel
is not analysed or cannot be run, or if too few of the racy kernels are found.
A kernel depends only on its seed.
"""

import argparse
import shlex
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from executor import Executor
from grammar import RULES, generate
from kernels import Kernel
from run import BATCH_SIZE, print_problems
from witnesses import FAILURES, OUTCOMES, RaceChecker, RaceJudge

FAMILIES = ("block", "loop", "helper", "tile", "lanes", "atomic", "cast", "wild")
PROBLEMS = (*FAILURES, "miss")
COLUMNS = ("kernels", "racy", "found", "witnesses", *OUTCOMES, *FAILURES)


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--synclint", default="synclint", type=shlex.split, help="the command to test")
    add("--compiler", default="clang++-22", help="the Clang that compiles for the CPU")
    add("--count", type=int, default=250, help="how many kernels")
    add("--seed", type=int, default=0, help="the first seed; the others follow it")
    add("kernels", nargs="*", help="instead, these seeds, or files of one kernel each")
    add("--min-found", type=float, default=0, help="as a share of the racy kernels")
    add("--show", nargs="+", choices=PROBLEMS, default=FAILURES, help="what to list")
    add("--reduce", type=int, default=1, metavar="N", help="print N reduced of each")
    add("--print", action="store_true", help="only print the kernels")
    return parser.parse_args()


def load(name):
    if name.isdigit():
        return Kernel(name, *generate(int(name), FAMILIES, RULES / "races"))
    return Kernel(name, "file", Path(name).read_text().splitlines())


def tally(outcome):
    return Counter(
        ["kernels", outcome.memory, *outcome.problems],
        racy=int(outcome.racy),
        found=int(outcome.racy and outcome.confirmed > 0),
        witnesses=outcome.witnesses,
    )


def print_summary(rows, total):
    print("family ", *COLUMNS, sep="  ")
    for family, counts in (rows | {"total": total}).items():
        cells = (f"{counts[name]:{max(len(name), 4)}}" for name in COLUMNS)
        print(f"{family:7}", *cells, sep="  ")
    print(f"found {total['found'] / max(total['racy'], 1):.1%} of the racy kernels")
    shares = (f"{name} {total[name] / total['kernels']:.1%}" for name in OUTCOMES)
    print(*shares, sep=", ", flush=True)


def main():
    args = parse_arguments()
    names = args.kernels or [str(args.seed + at) for at in range(args.count)]
    if args.print:
        print(*(load(name).text for name in names), sep="\n\n")
        return 0
    rows = defaultdict(Counter)
    shown = defaultdict(list)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        judge = RaceJudge(
            RaceChecker(args.synclint, folder), Executor(args.compiler, folder)
        )
        for first in range(0, len(names), BATCH_SIZE):
            for outcome in judge(list(map(load, names[first : first + BATCH_SIZE]))):
                rows[outcome.kernel.family] += tally(outcome)
                for problem in outcome.problems.keys() & args.show:
                    shown[problem].append(outcome)
        total = sum(rows.values(), Counter())
        print_summary(rows, total)
        for problem in args.show:
            # A kernel may have no valid run for being too long, which is slow to show.
            reduced = 0 if problem == "no-valid-run" else args.reduce
            print_problems(judge, problem, shown[problem], reduced)
    return int(
        any(total[failure] for failure in FAILURES)
        or total["found"] < args.min_found * total["racy"]
    )


if __name__ == "__main__":
    sys.exit(main())
