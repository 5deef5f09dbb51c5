"""The lit set-up. Run one folder with `lit -v build/test/FOLDER`."""

import os
import shutil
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
    toolkit = Path(nvcc).resolve().parents[1]
    config.available_features |= {"nvcc", "cuda-toolkit"}
    config.substitutions.append(("%cuda", str(toolkit)))

# A test that needs one of these programs says `REQUIRES: PROGRAM`.
for program in ["git", "nvim"]:
    if shutil.which(program, path=path):
        config.available_features.add(program)

if config.sanitizers:
    config.available_features.add("sanitizers")
