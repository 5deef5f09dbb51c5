#!/usr/bin/env python3
"""Compares synclint's CPU time and memory with clang-tidy's on the same files.

LIST is a JSON array of {"directory": ..., "file": ..., "flags": [...]}, with
flags that Clang takes. The files are checked in order, each in a process of its
own, and share one cache that starts empty. Each is then checked again unchanged,
and as an edited copy beside the original. If it has no kernel, the headers beside
it that have one are edited too. Exits 1 if a total misses its target.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

TARGETS = {"empty cache": 0.5, "after an edit": 0.2, "nothing changed": 0.03}
ANALYSIS_TARGET = 0.1


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    analysis_seconds: float


def measure(command, directory):
    process = subprocess.Popen(
        command,
        cwd=directory,
        env=os.environ | {"SYNCLINT_PRINT_TIME": "1"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    with process.stderr:
        analyses = re.findall(rb"^analysis: ([\d.]+) s", process.stderr.read(), re.M)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1, 2):
        sys.exit(f"{shlex.join(command)} ended with status {process.returncode}")
    return Cost(
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss / 1024,
        sum(map(float, analyses)),
    )


def tidy_command(file, flags, toolkit):
    return [
        "clang-tidy-22",
        "--checks=-*,misc-static-assert",
        file,
        "--",
        "-xcuda",
        f"--cuda-path={toolkit}",
        f"-isystem{toolkit}/include/cccl",
        # Without these it gives up on some files, and so seems faster.
        "-ferror-limit=0",
        "-Wno-c++11-narrowing",
        "-D_CG_CLUSTER_INTRINSICS_AVAILABLE",
        "-D__CUDACC_VER_MAJOR__=(CUDA_VERSION/1000)",
        "-D__CUDACC_VER_MINOR__=(CUDA_VERSION%1000/10)",
        *flags,
    ]


def edited_copy(original, copies):
    """Gives the path of a copy that lasts as long as the ExitStack `copies`."""

    def include_copy(directive):
        name = Path(os.fsdecode(directive[1]))
        header = original.parent / name
        if not header.is_file() or b"__global__" not in header.read_bytes():
            return directive[0]
        return b'#include "%s"' % bytes(
            name.with_name(edited_copy(header, copies).name)
        )

    text = original.read_bytes()
    if b"__global__" not in text:
        text = re.sub(rb'#include "(.+?)"', include_copy, text)
    copy = copies.enter_context(
        tempfile.NamedTemporaryFile(dir=original.parent, suffix=original.suffix)
    )
    copy.write(text + b"\n// Edited.\n")
    copy.flush()
    return Path(copy.name)


def run_entry(entry, synclint, toolkit, arch):
    directory, file = Path(entry["directory"]), entry["file"]
    flags = entry["flags"] + ([f"--cuda-gpu-arch={arch}"] if arch else [])

    def check(path):
        return measure(
            [*synclint, str(path), "--", f"--cuda-path={toolkit}", *flags], directory
        )

    costs = {"clang-tidy": measure(tidy_command(file, flags, toolkit), directory)}
    costs["empty cache"] = check(file)
    with ExitStack() as copies:
        costs["after an edit"] = check(edited_copy(directory / file, copies))
    costs["nothing changed"] = check(file)
    return costs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("synclint", type=Path)
    parser.add_argument("list", type=Path)
    parser.add_argument("--toolkit", default="/usr/local/cuda")
    parser.add_argument("--arch", help="give both programs this one architecture")
    args = parser.parse_args()

    rows = []
    print("seconds and megabytes for clang-tidy,", ", ".join(TARGETS))
    with tempfile.TemporaryDirectory() as cache:
        synclint = [str(args.synclint.resolve()), f"--cache-dir={cache}"]
        for entry in json.loads(args.list.read_text()):
            rows.append(run_entry(entry, synclint, args.toolkit, args.arch))
            cells = (f"{c.seconds:6.2f} {c.megabytes:4.0f}" for c in rows[-1].values())
            print(*cells, entry["file"], sep="  ", flush=True)

    peer = sum(row["clang-tidy"].seconds for row in rows)
    print(f"\nclang-tidy: {peer:.1f} s for {len(rows)} files")
    missed = False
    for run, target in TARGETS.items():
        seconds = sum(row[run].seconds for row in rows)
        print(f"{run}: {seconds:.1f} s, ratio {seconds / peer:.3f}, target {target}")
        missed |= seconds / peer > target
    analysis = sum(row["after an edit"].analysis_seconds for row in rows)
    ratio = analysis / peer
    print(f"analysis: {analysis:.1f} s, ratio {ratio:.3f}, target {ANALYSIS_TARGET}")
    missed |= ratio > ANALYSIS_TARGET
    memory = max(
        row[run].megabytes / row["clang-tidy"].megabytes
        for row in rows
        for run in TARGETS
    )
    print(f"peak memory: ratio {memory:.2f} for the worst file, target 1")
    return int(missed or memory > 1)


if __name__ == "__main__":
    sys.exit(main())
