#!/usr/bin/env bash
# Packs a finished build as a wheel, so that all packages hold the same programs.
# usage: wheel.sh PYTHON BUILD_FOLDER OUTPUT_FOLDER
set -euo pipefail

python=$1
options=(--quiet --no-deps --wheel-dir "$3")
# pip fetches scikit-build-core unless it is told that it is there.
if "$python" -c 'import scikit_build_core' 2>/dev/null; then
  options+=(--no-build-isolation --no-index)
fi
# test/packaging/tarball.test checks that the programs need no later glibc.
exec "$python" -m pip wheel "${options[@]}" \
  --config-settings=cmake.source-dir=packaging/prebuilt \
  --config-settings=cmake.define.SYNCLINT_BUILD="$(realpath "$2")" \
  --config-settings=wheel.tags="py3-none-manylinux_2_35_$(uname -m)" \
  "$(dirname "$(realpath "$0")")/.."
