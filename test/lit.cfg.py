"""The lit set-up. Run one folder with `lit -v build-test/test/FOLDER`."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import lit.formats

source = Path(config.source_root)
build = Path(config.build_root)

config.name = "synclint"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".cuh", ".hip", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")

path = os.pathsep.join(
    [
        str(build / "bin"),
        str(source / "test" / "tools"),
        config.llvm_tools_dir,
        os.environ["PATH"],
        str(source / "build" / "tools" / "bin"),
    ]
)
config.environment["PATH"] = path
config.environment["XDG_CACHE_HOME"] = str(build / "test" / "cache")
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"

config.substitutions += [
    ("%root", str(source)),
    ("%build", str(build)),
    ("%inputs", str(source / "test" / "Inputs")),
    ("%python", sys.executable),
    ("%cmake", config.cmake),
    ("%version", config.version),
]

if nvcc := shutil.which("nvcc", path=path):
    # The nvcc on PATH may be a script far from its toolkit, so it is asked.
    steps = subprocess.check_output(
        [nvcc, "--dryrun", "-E", "-x", "cu", os.devnull],
        stderr=subprocess.STDOUT,
        text=True,
    )
    toolkit = Path(re.search(r"_HERE_=(.*)", steps)[1]).resolve().parent
    config.available_features |= {"nvcc", "cuda-toolkit"}
    config.substitutions.append(("%cuda", str(toolkit)))

# A test that needs one of these programs says `REQUIRES: PROGRAM`.
for program in [
    "curl",
    "dpkg-shlibdeps",
    "git",
    "make",
    "pre-commit",
    "zsh",
    "synclint-unit-tests",
]:
    if shutil.which(program, path=path):
        config.available_features.add(program)

# Neovim has had vim.lsp.config since 0.11.
if nvim := shutil.which("nvim", path=path):
    probe = [nvim, "--clean", "-es", "+if !has('nvim-0.11') | cquit | endif", "+quit"]
    if subprocess.run(probe, stdin=subprocess.DEVNULL).returncode == 0:
        config.available_features.add("nvim")

if config.clangd:
    config.available_features.add("clangd")

if config.sanitizers:
    config.available_features.add("sanitizers")
    # LLVM's libraries are not instrumented, and do not unpoison the memory that
    # its inline allocators poison in our code.
    # LLVM also replaces a thread's signal stack, which ASan would then unmap.
    config.environment["ASAN_OPTIONS"] = (
        "allow_user_poisoning=0:abort_on_error=1:use_sigaltstack=0"
    )
    config.environment["UBSAN_OPTIONS"] = "print_stacktrace=1:abort_on_error=1"
