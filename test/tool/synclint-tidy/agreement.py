"""Compares synclint with the clang-tidy plugin on the GPU files in some folders."""

import difflib
import os
import re
import subprocess
import sys
from pathlib import Path

DIAGNOSTIC = re.compile(r"(.+?):(\d+:\d+: (warning|note|error): .*)")


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, errors="replace")


def findings(output):
    """Each warning with its notes, in an order that both programs share."""
    groups = []
    for match in filter(None, map(DIAGNOSTIC.fullmatch, output.splitlines())):
        if match[3] != "note":
            groups.append([])
        groups[-1].append(f"{os.path.realpath(match[1])}:{match[2]}\n")
    # The command line reports these on standard error.
    found = [group for group in groups if "not analysed" not in group[0]]
    return [line for group in sorted(found) for line in group]


def main():
    compared = with_findings = different = 0
    for folder in sys.argv[1:]:
        for file in sorted(Path(folder).rglob("*")):
            if file.suffix not in (".cu", ".cuh", ".hip"):
                continue
            tidy = run("synclint-tidy", "--config=Checks: -*,cuda-*", file)
            if tidy.returncode == 1 and "[clang-diagnostic-error]" in tidy.stdout:
                print(f"left out, as clang-tidy cannot parse it: {file}")
                continue
            ours = run("synclint", "--checks=cuda-*", file)
            if "only when compiled for" in ours.stdout:
                print(f"left out, as clang-tidy sees one architecture: {file}")
                continue
            expected, actual = findings(ours.stdout), findings(tidy.stdout)
            compared += 1
            with_findings += bool(expected)
            if tidy.returncode != 0 or actual != expected:
                different += 1
                print(f"different: {file}\n{tidy.stderr}")
                sys.stdout.writelines(
                    difflib.unified_diff(expected, actual, "synclint", "clang-tidy")
                )
    print(f"{compared} compared, {with_findings} with findings, {different} different")
    return different > 0 or with_findings == 0


if __name__ == "__main__":
    sys.exit(main())
