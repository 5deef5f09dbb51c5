#!/usr/bin/env bash
# The steps of the GitHub Action. action.yml describes the inputs.
# usage: action.sh keys|run
set -euo pipefail

version=$(sed -n 's/^project(synclint VERSION \([0-9.]*\).*/\1/p' "$GITHUB_ACTION_PATH/CMakeLists.txt")
tarball=synclint-$version-linux-$(uname -m).tar.gz
release=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/v$version/$tarball
# action.yml keeps two folders in here between runs.
kept=$RUNNER_TEMP/synclint

digest() {
  printf '%s\0' "$@" | sha256sum | cut -c1-16
}

# Steps that check different things must not replace each other's cache.
print_keys() {
  echo "download=synclint-download-$(digest "$release")"
  echo "results=synclint-results-$(digest "$release" "$GITHUB_JOB" "${INPUT_PACKAGE:-}" \
    "${INPUT_PATHS:-}" "${INPUT_BUILD_DIR:-}" "${INPUT_OPTIONS:-}")"
}

# A download that breaks off leaves no file.
# usage: download URL FILE
download() {
  curl --fail --silent --show-error --location --retry 3 --output "$prefix/partial" --url "$1" || {
    echo "::error::Could not download synclint. Give its tarball as the input 'package'."
    exit 2
  }
  mkdir -p "$(dirname "$2")"
  mv "$prefix/partial" "$2"
}

unpack() {
  local package=${INPUT_PACKAGE:-}
  if [[ ! $package ]]; then
    # Only a release is kept, since what another URL gives may change.
    package=$kept/download/$(digest "$release").tar.gz
    if [[ ! -f $package ]]; then
      download "$release" "$package"
      echo downloaded=true >>"$GITHUB_OUTPUT"
    fi
  elif [[ $package == *://* ]]; then
    download "$package" "$prefix/package"
    package=$prefix/package
  fi
  tar -xzf "$package" -C "$prefix" --strip-components=1 --exclude='*/bin/synclint-*'
}

add_lines() {
  local line
  while read -r line; do
    [[ ! $line ]] || arguments+=("$line")
  done <<<"$1"
}

run() {
  # The cache holds paths into this folder, so it is the same in every run.
  prefix=$kept/program
  rm -rf "$prefix"
  mkdir -p "$prefix"
  unpack

  # Each run uploads the cache, so it is smaller than by default.
  arguments=("--cache-dir=$kept/results" --cache-size=512)
  [[ ! ${INPUT_BUILD_DIR:-} ]] || arguments+=(-p "$INPUT_BUILD_DIR")
  [[ ! ${INPUT_BASELINE:-} ]] || arguments+=("--baseline=$INPUT_BASELINE")
  add_lines "${INPUT_PATHS:-}"
  [[ ${INPUT_PATHS:-} || ${INPUT_BUILD_DIR:-} ]] || arguments+=(.)
  # Last, because they may end in `-- FLAGS`.
  add_lines "${INPUT_OPTIONS:-}"

  if [[ ${INPUT_SARIF_FILE:-} ]]; then
    # The next run reads this one's results from the cache and gives the status.
    "$prefix/bin/synclint" --format=sarif "${arguments[@]}" >"$INPUT_SARIF_FILE" || (($? <= 2))
  fi
  exec "$prefix/bin/synclint" --format=github "${arguments[@]}"
}

case $1 in
keys) print_keys >>"$GITHUB_OUTPUT" ;;
run) run ;;
*) exit 2 ;;
esac
