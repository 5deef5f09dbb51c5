#!/usr/bin/env bash
# Lays out synclint's machine code, most of which is Clang's, in the order in
# which checking the examples uses it.
# usage: optimize.sh LLVM_BOLT SYNCLINT EXAMPLE...
set -euo pipefail

bolt=$1 program=$2
shift 2
work=$(mktemp -d "$program.XXXXXX")
trap 'rm -rf "$work"' EXIT

# usage: step HIGHEST_GOOD_STATUS COMMAND...
step() {
  local status=0
  "${@:2}" &>"$work/log" || status=$?
  ((status > $1)) || return 0
  tail -n 20 "$work/log" >&2
  echo "optimize.sh: $2 failed; configure with -DSYNCLINT_BOLT=OFF to do without it" >&2
  exit 1
}

step 0 "$bolt" "$program" -o "$work/instrumented" -instrument \
  -instrumentation-file="$work/profile" -instrumentation-binpath="$work/instrumented"
# The examples have findings, and some need a toolkit that may be missing.
step 2 "$work/instrumented" --cache-dir="$work/cache" "$@"
step 0 "$bolt" "$program" -o "$work/optimized" -data="$work/profile" \
  -reorder-blocks=ext-tsp -reorder-functions=cdsort -split-functions -split-all-cold
mv "$work/optimized" "$program"
