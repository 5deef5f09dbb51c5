#!/usr/bin/env python3
"""Repairs random kernels, and runs each on the CPU before and after.

Fails unless each thread loads and stores the same as before, in the same order,
and all threads meet at the same barriers. A kernel depends only on its seed.
"""

import argparse
import difflib
import itertools
import json
import random
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parents[1] / "property"))

from grammar import Expander, indent  # noqa: E402

BATCH_SIZE = 50
MAX_LINES = 120
# Threads, block, n and m. With no work for any thread, a bound can wrap.
LAUNCHES = [(4, 0, 5, 3), (5, 1, 11, 2), (3, 0, 2, 1), (7, 0, 6, 6), (4, 1, 0, 0)]
# The note of a repair that was proposed, and then failed synclint's own check.
REJECTED = "no automatic repair: the new text"


def generate(seed):
    """A kernel in one of a few layouts."""
    expander = Expander(random.Random(seed), HERE)
    while True:
        lines = indent(expander.expand("$kernel", {"#": "0"}).splitlines())
        if len(lines) <= MAX_LINES:
            break
    text = "\n".join([f"namespace k{seed} {{", *lines, "}\n"])
    if seed % 3 == 1:
        text = re.sub(r"(?m)^( +)(\S.*) \{$", r"\1\2\n\1{", text)
    if seed % 4 == 1:
        text = text.replace("  ", "\t")
    return text.replace("\n", "\r\n") if seed % 5 == 1 else text


def repair(synclint, folder, kernels):
    """The new text of each kernel, and the notes of the findings that remain."""
    source = folder / "kernels.cu"
    source.write_bytes("".join(kernels.values()).encode())
    flags = ["-include", HERE / "Inputs/device.h"]
    options = ["--fix", "--no-cache", "--format=json"]
    run = subprocess.run(
        [*synclint, *options, source, "--", *flags],
        cwd=folder,
        capture_output=True,
        text=True,
    )
    if run.returncode not in (0, 1):
        sys.exit(run.stderr)
    notes = {}
    for finding in json.loads(run.stdout)["findings"]:
        seed = int(re.match(r"k(\d+)::", finding["function"])[1])
        notes.setdefault(seed, []).extend(note["message"] for note in finding["notes"])
    texts = re.split(r"(?=namespace k)", source.read_bytes().decode())[1:]
    return dict(zip(kernels, texts, strict=True)), notes


def simulate(compiler, folder, kernels):
    """For each kernel and launch, the events of each thread."""
    source, program = folder / "kernels.cpp", folder / "kernels"
    table = ", ".join(f"k{seed}::kernel" for seed in kernels)
    source.write_text(
        "".join(kernels.values())
        + f"const Kernel All[] = {{{table}}};\nint main() {{ return serve(All); }}\n"
    )
    faults = "integer-divide-by-zero"
    flags = ["-w", "-fwrapv", f"-fsanitize={faults}", f"-fsanitize-trap={faults}"]
    subprocess.run(
        [compiler, *flags, "-include", HERE / "Inputs/host.h", source, "-o", program],
        check=True,
    )
    requests = "".join(
        " ".join(map(str, [index, *launch])) + "\n"
        for index in range(len(kernels))
        for launch in LAUNCHES
    )
    output = subprocess.check_output([program], input=requests, text=True)
    threads = map(str.split, output.splitlines())
    return {
        seed: [list(itertools.islice(threads, launch[0])) for launch in LAUNCHES]
        for seed in kernels
    }


def barriers(events):
    return [event for event in events if event[0] == "B"]


def work(events):
    """Each event but the barriers, and whether one came just before it."""
    return [
        (event, previous[0] == "B")
        for previous, event in itertools.pairwise(["-", *events])
        if event[0] != "B"
    ]


def judge_run(before, after):
    for old, new in zip(map(work, before), map(work, after), strict=True):
        if [event for event, _ in old] != [event for event, _ in new]:
            return "a thread's work changed"
        if any(a > b for (_, a), (_, b) in zip(old, new, strict=True)):
            return "a thread lost a barrier"
    if any(barriers(events) != barriers(after[0]) for events in after):
        return "threads meet at different barriers"
    return None


def judge_text(before, after):
    if set(re.findall(r"comment\d+", before)) - set(re.findall(r"comment\d+", after)):
        return "a comment was lost"
    if after.count("\r\n") != ("\r" in before) * after.count("\n"):
        return "the line ends changed"
    if "\t" in before and re.search(r"(?m)^ ", after):
        return "the indentation changed"
    return None


def check_batch(arguments, folder, seeds, counts):
    """Yields the seed, the fault and the patch of each kernel that fails."""
    old = {seed: generate(seed) for seed in seeds}
    new, notes = repair(arguments.synclint, folder, old)
    runs_before = simulate(arguments.compiler, folder, old)
    runs_after = simulate(arguments.compiler, folder, new)
    for seed in seeds:
        faults = [note for note in notes.get(seed, []) if note.startswith(REJECTED)]
        counts["refused"] += seed in notes
        if old[seed] != new[seed] and seed not in notes:
            counts["repaired"] += 1
            faults.append(judge_text(old[seed], new[seed]))
            for before, after in zip(runs_before[seed], runs_after[seed], strict=True):
                if all(events[-1] == "finished" for events in before):
                    counts["runs"] += 1
                    counts["diverged"] += len({*map(str, map(barriers, before))}) > 1
                    faults.append(judge_run(before, after))
        if fault := next(filter(None, faults), None):
            lines = old[seed].splitlines(), new[seed].splitlines()
            patch = difflib.unified_diff(*lines, n=MAX_LINES, lineterm="")
            yield seed, fault, "\n".join(patch) or old[seed]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--synclint", default="synclint", type=shlex.split, help="the command to test")
    add("--compiler", default="clang++-22", help="the Clang that compiles for the CPU")
    add("--count", type=int, default=200, help="how many kernels")
    add("--seed", type=int, default=0, help="the first kernel's seed")
    arguments = parser.parse_args()

    counts = Counter()
    seeds = range(arguments.seed, arguments.seed + arguments.count)
    with tempfile.TemporaryDirectory() as folder:
        for start in range(0, len(seeds), BATCH_SIZE):
            batch = seeds[start : start + BATCH_SIZE]
            for seed, fault, patch in check_batch(
                arguments, Path(folder), batch, counts
            ):
                counts["failed"] += 1
                print(f"seed {seed}: {fault}\n{patch}\n")
    print(
        f"{len(seeds)} kernels: {counts['repaired']} repaired, "
        f"{counts['refused']} refused, {counts['failed']} failed; "
        f"{counts['diverged']} of {counts['runs']} runs diverged before the repair"
    )
    if counts["repaired"] < 3 * counts["refused"] or not counts["diverged"]:
        print("too few kernels were repaired")
        return 1
    return int(counts["failed"] > 0)


if __name__ == "__main__":
    sys.exit(main())
