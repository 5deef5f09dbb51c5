#!/usr/bin/env python3
"""Times an edit's diagnostics in synclint-clangd and in stock clangd.

Both servers hold the file open, and take turns at the same edits, each of which
makes them parse the file again. A file's time is the median over its edits.
"""

import argparse
import shlex
import shutil
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tools"))
from lsp_session import Editor


def stock_flags():
    """What stock clangd needs to parse for the device, as synclint-clangd does."""
    toolkit = Path(shutil.which("nvcc")).resolve().parents[1]
    return [
        f"--cuda-path={toolkit}",
        f"-isystem{toolkit}/include/cccl",
        "--cuda-device-only",
        "--cuda-gpu-arch=sm_90",
    ]


def measure(editors, file, edits):
    times = [[] for _ in editors]
    for editor in editors:
        editor.open(file)
    for number in range(edits):
        for editor, series in zip(editors, times, strict=True):
            start = time.perf_counter()
            editor.change(f"{editor.text}\n// edit {number}\n")
            series.append(time.perf_counter() - start)
    for editor in editors:
        editor.close()
    return [statistics.median(series) for series in times]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "list", type=Path, help="a file with `FILE [CLANG_FLAG...]` on each line"
    )
    parser.add_argument("--ours", default="build/bin/synclint-clangd")
    parser.add_argument("--stock", default="clangd-22")
    parser.add_argument("--edits", type=int, default=7)
    args = parser.parse_args()

    rows = []
    print("ours ms  stock ms  ratio")
    for line in args.list.read_text().splitlines():
        file, *flags = shlex.split(line)
        editors = [Editor(args.ours, flags), Editor(args.stock, stock_flags() + flags)]
        ours, stock = measure(editors, file, args.edits)
        rows.append((ours, stock))
        print(f"{ours * 1e3:7.0f}  {stock * 1e3:8.0f}  {ours / stock:5.2f}  {file}")
    ours, stock = map(sum, zip(*rows, strict=True))
    print(f"{ours * 1e3:7.0f}  {stock * 1e3:8.0f}  {ours / stock:5.2f}  total")
    print(f"median ratio {statistics.median(a / b for a, b in rows):.2f}")


if __name__ == "__main__":
    main()
