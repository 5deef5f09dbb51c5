#!/usr/bin/env bash
# The step of the GitHub Action. action.yml describes the inputs.
set -euo pipefail

package=${INPUT_PACKAGE:-}
if [[ ! $package ]]; then
  version=$(sed -n 's/^project(synclint VERSION \([0-9.]*\).*/\1/p' "$GITHUB_ACTION_PATH/CMakeLists.txt")
  package=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/v$version/synclint-$version-linux-$(uname -m).tar.gz
fi

prefix=$(mktemp -d "$RUNNER_TEMP/synclint.XXXXXX")
if [[ $package == *://* ]]; then
  curl --fail --silent --show-error --location --retry 3 --output "$prefix/package" --url "$package" || {
    echo "::error::Could not download synclint. Give its tarball as the input 'package'."
    exit 2
  }
  package=$prefix/package
fi
tar -xzf "$package" -C "$prefix" --strip-components=1

arguments=()
add_lines() {
  local line
  while read -r line; do
    [[ ! $line ]] || arguments+=("$line")
  done <<<"$1"
}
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
