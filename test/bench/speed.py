#!/usr/bin/env python3
"""Compares synclint's CPU time and memory with clang-tidy's on the same files.

LIST is a JSON array of {"directory": ..., "file": ..., "flags": [...]}, with
flags that Clang takes. Each directory is copied, so paths into it must be relative.
The files are checked in order, each in a process of its own, and share one cache
that starts empty. Each is then checked after an edit, and once more unchanged. The
edit adds a statement to the file's first kernel. If it has none, it adds a comment,
and edits the headers beside it that have one. Exits 1 if a total misses its target.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

TARGETS = {"empty cache": 0.5, "after an edit": 0.25, "nothing changed": 0.01}
KERNEL_HEAD = re.compile(rb"^[^/\n]*__global__[^;{}]*\{", re.M)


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


def edit(file):
    text, kernels = KERNEL_HEAD.subn(rb"\g<0> __threadfence();", file.read_bytes(), 1)
    file.write_bytes(text if kernels else text + b"\n// Edited.\n")
    if not kernels:
        for name in re.findall(rb'#include "(.+?)"', text):
            header = file.parent / os.fsdecode(name)
            if header.is_file() and b"__global__" in header.read_bytes():
                edit(header)


def run_entry(entry, directory, synclint, toolkit, arch):
    file = entry["file"]
    flags = entry["flags"] + ([f"--cuda-gpu-arch={arch}"] if arch else [])
    check = [*synclint, file, "--", f"--cuda-path={toolkit}", *flags]
    costs = {"clang-tidy": measure(tidy_command(file, flags, toolkit), directory)}
    costs["empty cache"] = measure(check, directory)
    edit(directory / file)
    costs["after an edit"] = measure(check, directory)
    costs["nothing changed"] = measure(check, directory)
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
    with tempfile.TemporaryDirectory() as scratch:
        synclint = [str(args.synclint.resolve()), f"--cache-dir={scratch}/cache"]
        copies = {}
        for entry in json.loads(args.list.read_text()):
            original = entry["directory"]
            if original not in copies:
                copies[original] = Path(scratch, str(len(copies)))
                shutil.copytree(
                    original, copies[original], ignore_dangling_symlinks=True
                )
            rows.append(
                run_entry(entry, copies[original], synclint, args.toolkit, args.arch)
            )
            cells = (f"{c.seconds:6.2f} {c.megabytes:4.0f}" for c in rows[-1].values())
            print(*cells, entry["file"], sep="  ", flush=True)

    peer = sum(row["clang-tidy"].seconds for row in rows)
    print(f"\nclang-tidy: {peer:.1f} s for {len(rows)} files")
    missed = False
    for run, target in TARGETS.items():
        seconds = sum(row[run].seconds for row in rows)
        worst = max(row[run].seconds / row["clang-tidy"].seconds for row in rows)
        print(
            f"{run}: {seconds:.1f} s, ratio {seconds / peer:.3f}, target {target};",
            f"{worst:.2f} for the worst file",
        )
        missed |= seconds / peer > target
    analysis = sum(row["after an edit"].analysis_seconds for row in rows)
    print(f"analysis: {analysis:.1f} s, ratio {analysis / peer:.3f}")
    memory = max(
        row[run].megabytes / row["clang-tidy"].megabytes
        for row in rows
        for run in TARGETS
    )
    print(f"peak memory: ratio {memory:.2f} for the worst file, target 1")
    return int(missed or memory > 1)


if __name__ == "__main__":
    sys.exit(main())
