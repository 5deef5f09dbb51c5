"""Compares synclint with synclint-tidy on the GPU files in some folders."""

import difflib
import os
import re
import subprocess
import sys
from pathlib import Path

DIAGNOSTIC = re.compile(r"(.+?):(\d+:\d+: (warning|note|error): .*)")


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    return done.stdout


def diagnostics(output):
    """Each warning or error with its notes, in an order that both programs share."""
    groups = []
    for match in filter(None, map(DIAGNOSTIC.fullmatch, output.splitlines())):
        if match[3] != "note":
            groups.append([])
        groups[-1].append(f"{os.path.realpath(match[1])}:{match[2]}\n")
    # The command line reports these on standard error.
    found = [group for group in groups if "not analysed" not in group[0]]
    return [line for group in sorted(found) for line in group]


def main():
    files = [file for path in sys.argv[1:] for file in sorted(Path(path).glob("*.cu"))]
    # clang-tidy sees one architecture.
    flags = ["--", "-arch=sm_90"]
    expected = diagnostics(run("synclint", "-j1", "--checks=cuda-*", *files, *flags))
    actual = diagnostics(
        run("synclint-tidy", "--config=Checks: -*,cuda-*", *files, *flags)
    )
    sys.stdout.writelines(
        difflib.unified_diff(expected, actual, "synclint", "synclint-tidy")
    )
    return actual != expected or not expected


if __name__ == "__main__":
    sys.exit(main())
