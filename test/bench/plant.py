#!/usr/bin/env python3
"""Plants divergent barriers in a copy of a tree, and counts what synclint says.

Each plant goes into another random kernel or device function, and `synclint .` runs
with no flag that changes what is checked. A plant is one of:

  reported      A finding points at it.
  not analysed  The run says so of its function, its #if or its whole file.
  assumed       The run lists an assumption on the plant, its #if or its whole file.
  silent        Anything else.

The runs share one copy and synclint's usual cache. Exits 1 if a plant is silent, if
synclint crashes, or if it reports under 90% of the plants in code that parses.
"""

import argparse
import json
import math
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from sites import Function, Site, find_functions

BARRIER = " if (threadIdx.x % 2 == 0) __syncthreads(); "
CHECKS = {"cuda-divergent-barrier", "cuda-barrier-after-return"}
OUTCOMES = ["reported", "not analysed", "assumed", "silent"]
TARGET = 0.9
# Reasons that are synclint's own. Code that is left out for these did parse.
CRASHED = re.compile("the parser or the analysis (crashed|stopped)")
GAVE_UP = re.compile(f"{CRASHED.pattern}|--timeout|was killed|it has more than")


class Plant(NamedTuple):
    function: Function
    site: Site


class Verdict(NamedTuple):
    outcome: str
    message: str = ""

    def parses(self):
        return self.outcome != "not analysed" or bool(GAVE_UP.search(self.message))


def deal(plants, per_run):
    """Splits the plants into runs, and spreads those of one file among them."""
    runs = math.ceil(len(plants) / per_run)
    ordered = sorted(plants, key=lambda plant: plant.function.file)
    return [ordered[first::runs] for first in range(runs)]


def run_with(plants, copy, command):
    """Returns the report, or the exit status if there is none."""
    originals = {}
    for function, site in sorted(plants, key=lambda plant: -plant.site.offset):
        path = copy / function.file
        text = path.read_bytes()
        originals.setdefault(path, text)
        path.chmod(path.stat().st_mode | 0o200)
        path.write_bytes(text[: site.offset] + BARRIER.encode() + text[site.offset :])
    done = subprocess.run(command, cwd=copy, capture_output=True)
    for path, text in originals.items():
        path.write_bytes(text)
    if done.returncode not in (0, 1, 2):
        return done.returncode
    if not done.stdout:
        sys.exit(done.stderr.decode(errors="replace"))
    return json.loads(done.stdout)


class Judge:
    """Says which places in a report concern one plant."""

    def __init__(self, plant, plants, functions):
        self.function, self.site = plant
        self.others = [f for f in functions if f.file == self.function.file]
        self.column = self.site.column + len(BARRIER) * sum(
            function.file == self.function.file
            and site.line == self.site.line
            and site.offset < self.site.offset
            for function, site in plants
        )

    def is_in_file(self, place):
        return os.path.normpath(place.get("file", "")) == self.function.file

    def is_at_plant(self, place):
        return (
            self.is_in_file(place)
            and place.get("line") == self.site.line
            and 0 <= place["column"] - self.column < len(BARRIER)
        )

    def encloses(self, place):
        """Whether it is about the whole file, or an #if that decides the plant."""
        return self.is_in_file(place) and (
            "line" not in place
            or place.get("message", "").startswith("this file ")
            or any(
                place["line"] in lines
                for region in self.site.regions
                for lines in region.directives
            )
        )

    def is_near(self, place):
        """Whether it is in the function, or in its #if and in no other function."""
        line = place.get("line", 0)
        return self.is_in_file(place) and (
            line in self.function.lines
            or (
                any(r.first_line <= line < r.last_line for r in self.site.regions)
                and not any(line in other.lines for other in self.others)
            )
        )

    def names_condition(self, message):
        macros = {macro for region in self.site.regions for macro in region.macros}
        if re.search(r"\b(sm_|gfx)\d", message):
            message += " " + " ".join(m for m in macros if re.search("ARCH|gfx", m))
        return not macros.isdisjoint(re.findall(r"\w+", message))

    def excuses(self, assumption):
        # The plant diverges whatever the arguments, types and callees are. So only
        # an assumption that leaves its text unread explains silence.
        return (
            self.is_at_plant(assumption)
            or self.encloses(assumption)
            or (
                self.is_near(assumption) and self.names_condition(assumption["message"])
            )
        )

    def verdict(self, report):
        for finding in report["findings"]:
            places = [finding, *finding["notes"]]
            if finding["check"] in CHECKS and any(map(self.is_at_plant, places)):
                return Verdict("reported")

        gaps = [(note, note) for note in report["failures"] + report["errors"]]
        for kernel in report["kernels"]:
            if reason := kernel.get("reason"):
                gaps += [(kernel, reason), (reason, reason)]
        for place, reason in gaps:
            if self.encloses(place) or self.is_near(place):
                return Verdict("not analysed", reason["message"])

        for holder in [report, *report["kernels"]]:
            for assumption in filter(self.excuses, holder.get("assumptions", [])):
                return Verdict("assumed", assumption["message"])
        return Verdict("silent")


def parse_arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("synclint")
    add("tree", type=Path)
    add("--seed", type=int, default=0)
    add("--count", type=int, default=40, help="how many plants in all")
    add("--per-run", type=int, default=1, help="how many plants go into one run")
    add("--jobs", type=int, help="synclint's -j")
    add("--under", action="append", metavar="FOLDER", help="plant only here")
    add(
        "--marker",
        action="append",
        default=[],
        metavar="MACRO",
        help="a macro for __device__ or __global__ that the tree does not define",
    )
    add("--list", action="store_true", help="print every site, and run nothing")
    options = parser.parse_args()
    if min(options.count, options.per_run) < 1:
        parser.error("--count and --per-run must be positive")
    if not shutil.which(options.synclint):
        parser.error(f"cannot run {options.synclint}")
    return options


def describe(function, site):
    return f"{function.file}:{site.line}:{site.column}: {function.name}"


def measure(options, plants, functions):
    """Returns the verdicts and the crashes, and prints all but reported plants."""
    program = os.path.abspath(shutil.which(options.synclint))
    jobs = [f"-j{options.jobs}"] if options.jobs else []
    verdicts, crashes = [], set()
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / options.tree.resolve().name
        shutil.copytree(options.tree, copy, symlinks=True)
        for run in deal(plants, options.per_run):
            report = run_with(run, copy, [program, "--format=json", *jobs, "."])
            if isinstance(report, int):
                crashes.add(f"a run ended with status {report}")
                report = {"findings": [], "kernels": [], "failures": [], "errors": []}
            crashes |= {
                f"{failure.get('file')}: {failure['message']}"
                for failure in report["failures"]
                if CRASHED.search(failure["message"])
            }
            for plant in run:
                verdict = Judge(plant, run, functions).verdict(report)
                verdicts.append(verdict)
                if verdict.outcome != "reported":
                    print(
                        describe(*plant), *filter(None, verdict), sep=": ", flush=True
                    )
    return verdicts, crashes


def main():
    options = parse_arguments()
    functions = find_functions(options.tree, options.marker)
    candidates = [
        function
        for function in functions
        if any(map(Path(function.file).is_relative_to, options.under or ["."]))
    ]
    if not candidates:
        sys.exit(f"no kernel or device function in {options.tree}")
    if options.list:
        for function in candidates:
            for site in function.sites:
                print(describe(function, site))
        return 0

    chance = random.Random(options.seed)
    chosen = chance.sample(candidates, min(options.count, len(candidates)))
    plants = [Plant(function, chance.choice(function.sites)) for function in chosen]
    verdicts, crashes = measure(options, plants, functions)

    for crash in sorted(crashes):
        print(f"crash: {crash}")
    counts = Counter(verdict.outcome for verdict in verdicts)
    print(
        f"{len(plants)} plants in {len(candidates)} functions:",
        ", ".join(f"{counts[outcome]} {outcome}" for outcome in OUTCOMES),
    )
    parsed = sum(verdict.parses() for verdict in verdicts)
    share = f" ({counts['reported'] / parsed:.0%})" if parsed else ""
    print(f"reported in code that parses: {counts['reported']} of {parsed}{share}")
    print(f"crashes: {len(crashes)}")
    return bool(counts["silent"] or crashes or counts["reported"] < TARGET * parsed)


if __name__ == "__main__":
    sys.exit(main())
