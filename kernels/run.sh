#!/usr/bin/env bash
# Builds the reference kernels alone, in build-kernels/, and runs them.
set -euo pipefail

usage() {
  echo "usage: $0 test|sanitize|bench [CMAKE_OPTION]..." >&2
  exit 2
}

source_dir=$(cd "$(dirname "$0")" && pwd)
build_dir=$source_dir/../build-kernels
[[ $# -ge 1 ]] || usage
action=$1
shift

# The folder of repaired copies is reset, so that it lasts for one run only.
options=(-DSYNCLINT_REPAIRED_KERNELS=)
if nvidia-smi --list-gpus >/dev/null 2>&1; then
  options+=(-DCMAKE_CUDA_ARCHITECTURES=native)
fi
options+=("$@")

build() {
  cmake -S "$source_dir" -B "$build_dir" "${options[@]}"
  cmake --build "$build_dir" --target "$1" \
    --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
}

case $action in
test | bench)
  build "kernels-$action"
  "$build_dir/bin/kernels-$action"
  ;;
sanitize)
  build kernels-test
  # A plain run comes first, to report a missing GPU as a skip.
  "$build_dir/bin/kernels-test" --small
  for tool in memcheck racecheck synccheck; do
    echo "compute-sanitizer --tool $tool"
    compute-sanitizer --tool "$tool" --error-exitcode 1 \
      "$build_dir/bin/kernels-test" --small
  done
  ;;
*) usage ;;
esac
