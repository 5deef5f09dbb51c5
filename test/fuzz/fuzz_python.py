#!/usr/bin/env python3
"""Runs libFuzzer on the extractor of Python programs, and takes libFuzzer's arguments.

mkdir corpus && test/fuzz/fuzz_python.py corpus test/fuzz/Inputs/python
"""

import ctypes
import os
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

EXTRACTOR = str(Path(__file__).resolve().parents[2] / "lib/Embedded/Python")
sys.path.insert(0, EXTRACTOR)
from extract import extract  # noqa: E402

counters = (ctypes.c_uint8 * 65536)()


def load_libfuzzer():
    name = "-print-file-name=libclang_rt.fuzzer_no_main-x86_64.a"
    archive = subprocess.check_output(["clang++-22", name], text=True).strip()
    with tempfile.TemporaryDirectory() as scratch:
        library = f"{scratch}/libfuzzer.so"
        link = ["-shared", "-Wl,--whole-archive", archive, "-Wl,--no-whole-archive"]
        subprocess.check_call(["clang++-22", *link, "-o", library])
        return ctypes.CDLL(library)


def count_edges(frame, _event, _argument):
    """Tells libFuzzer of each step from one of the extractor's lines to another."""
    if not frame.f_code.co_filename.startswith(EXTRACTOR):
        return None
    previous = 0

    def step(frame, _event, _argument):
        nonlocal previous
        edge = hash((frame.f_code.co_name, previous, frame.f_lineno)) % len(counters)
        counters[edge] = min(counters[edge] + 1, 255)
        previous = frame.f_lineno
        return step

    return step


@ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t)
def test_one_input(data, size):
    sys.settrace(count_edges)
    try:
        for source in extract(ctypes.string_at(data, size))["sources"]:
            assert len(source["origins"]) == len(source["text"])
            assert all(0 <= origin < size for origin in source["origins"])
    except Exception:
        traceback.print_exc()
        os.abort()
    return 0


def main():
    libfuzzer = load_libfuzzer()
    end = ctypes.byref(counters, len(counters))
    libfuzzer.__sanitizer_cov_8bit_counters_init(counters, end)
    argv = (ctypes.c_char_p * (len(sys.argv) + 1))(*map(os.fsencode, sys.argv))
    return libfuzzer.LLVMFuzzerRunDriver(
        ctypes.byref(ctypes.c_int(len(sys.argv))),
        ctypes.byref(ctypes.pointer(argv)),
        test_one_input,
    )


if __name__ == "__main__":
    sys.exit(main())
