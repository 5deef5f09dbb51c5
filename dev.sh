#!/usr/bin/env bash
# Installs what is missing, builds synclint, and runs or tests it.
set -euo pipefail

root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
tools=$root/build/tools

# Debian 12's names.
build_packages=(
  clang-22 clang-format-22 clang-tidy-22 clang-tools-22 clangd-22 cmake
  libclang-22-dev libclang-cpp22-dev libz3-dev libzstd-dev lld-22 llvm-22-dev
  llvm-22-tools ninja-build python3 zlib1g-dev
)
packaging_packages=(dpkg-dev file python3-pip)
test_packages=(curl git libgtest-dev make pre-commit python3-jsonschema shellcheck zsh)
# Debian 12 lacks these or has them too old, so they are conda-forge's.
conda_packages=(actionlint mypy nvim pip ruff scikit-build-core)

usage() {
  cat >&2 <<EOF
usage: $0 run ARGS...   build the command line and run it
       $0 build         build everything into build/
       $0 package       build the .deb, the tarball and the wheel into build/packages/
       $0 test          build with assertions in build-test/, and run every test and linter
       $0 lint          run only the linters
       $0 sanitize      run the tests under ASan and UBSan, in build-sanitize/
EOF
  exit 2
}

die() {
  echo "dev.sh: $*" >&2
  exit 2
}

# Elsewhere than on Debian the packages have other names, so nothing is
# installed, and CMake says what is missing.
install_packages() {
  command -v apt-get >/dev/null || return 0
  local package missing=() sudo=()
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  echo "dev.sh: installing ${missing[*]}"
  "${sudo[@]}" apt-get update -qq || echo "dev.sh: using the old package lists"
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" </dev/null ||
    die "could not install ${missing[*]}"
}

# Without micromamba, what needs these programs is skipped unless they are on PATH.
# usage: install_conda_packages PACKAGE...
install_conda_packages() {
  local package verb=create
  PATH=$PATH:$tools/bin
  command -v micromamba >/dev/null || return 0
  [[ ! -d $tools/conda-meta ]] || verb=install
  for package; do
    compgen -G "$tools/conda-meta/$package-[0-9]*" >/dev/null && continue
    micromamba "$verb" -qy -p "$tools" --override-channels -c conda-forge "$@"
    return
  done
}

# Sets $build to the preset's folder. The presets have one each, so that no
# command makes another one build again.
# usage: configure PRESET
configure() {
  build=$root/build-$1
  [[ $1 != release ]] || build=$root/build
  install_packages "${build_packages[@]}"
  [[ -f $build/build.ninja && ! $root/CMakePresets.json -nt $build/build.ninja ]] ||
    cmake -S "$root" --preset "$1" --log-level=WARNING ||
    die "could not configure the build; docs/installing.md lists what it needs"
}

passed=0 failed=0 skipped=0

# Counts the tests in a JUnit report. A runner that failed with no failing test
# to show for it counts as one failure.
# usage: run_suite REPORT COMMAND...
run_suite() {
  local report=$1 status=0 all=0 bad=0 not_run=0
  shift
  rm -f "$report"
  "$@" || status=$?
  if [[ -f $report ]]; then
    all=$(grep -c '<testcase ' "$report" || true)
    bad=$(grep -c '<failure' "$report" || true)
    not_run=$(grep -c '<skipped' "$report" || true)
  fi
  ((passed += all - bad - not_run, skipped += not_run, failed += bad ? bad : status != 0, 1))
}

run_tests() {
  run_suite "$build/lit.xml" "$(llvm-config-22 --bindir)/lit" -sv --no-progress-bar \
    --show-unsupported --xunit-xml-output "$build/lit.xml" "$build/test"
  run_suite "$build/ctest.xml" ctest --test-dir "$build" --output-on-failure \
    --output-junit "$build/ctest.xml"
}

# usage: lint PROGRAM ARGS...
lint() {
  if ! command -v "$1" >/dev/null && [[ ! ${CI:-} ]]; then
    echo "SKIPPED: $1 is not installed; install it, or micromamba to have it fetched"
    ((++skipped))
  elif "$@"; then
    echo "PASS: $1"
    ((++passed))
  else
    echo "FAIL: $1"
    ((++failed))
  fi
}

# The project's files that match a pathspec. Those under Inputs/ are data.
sources() {
  git ls-files --cached --others --exclude-standard -- "$@" ':!*/Inputs/*'
}

# The scripts, with or without a suffix, that an interpreter runs.
scripts() {
  git grep --untracked -lE "^#!.*[/ ]$1\$" -- ':!*/Inputs/*' ':!*.md' ':!*.test'
}

run_linters() {
  local cxx shell python
  cd "$root"
  mapfile -t cxx < <(sources '*.cpp' '*.h' 'kernels/*.cu' 'kernels/*.cuh')
  mapfile -t shell < <(scripts '(ba)?sh' && sources '*.bash')
  mapfile -t python < <(sources '*.py' ':!test')
  lint clang-format-22 --dry-run --Werror "${cxx[@]}"
  lint run-clang-tidy-22 -p "$build" -load "$build/lib/libownCodeOnly.so" -quiet -hide-progress \
    -source-filter '(?!.*/(Inputs|Precompiled)).*\.cpp$'
  lint actionlint
  lint shellcheck "${shell[@]}"
  lint ruff check --quiet
  lint ruff format --quiet --diff
  lint mypy --strict "${python[@]}"
}

summarize() {
  echo "$passed passed, $failed failed, $skipped skipped"
  ((failed == 0))
}

# usage: build_for_tests PRESET
build_for_tests() {
  install_packages "${build_packages[@]}" "${packaging_packages[@]}" "${test_packages[@]}"
  install_conda_packages "${conda_packages[@]}"
  configure "$1"
  cmake --build "$build"
}

case ${1:-} in
run)
  # Standard input and output are synclint's alone.
  {
    configure release
    cmake --build "$build" --target synclint |
      sed -uE '/^ninja: no work to do|Re-checking globbed directories/d'
  } >&2 </dev/null || die "the build failed"
  exec "$build/bin/synclint" "${@:2}"
  ;;
build)
  configure release
  cmake --build "$build"
  ;;
package)
  install_packages "${build_packages[@]}" "${packaging_packages[@]}" bolt-22
  install_conda_packages pip scikit-build-core
  configure package
  cmake --build "$build"
  cpack --config "$build/CPackConfig.cmake" -B "$root/build/packages"
  interpreter=$tools/bin/python3
  [[ -x $interpreter ]] || interpreter=/usr/bin/python3
  "$root/packaging/wheel.sh" "$interpreter" "$build" "$root/build/packages"
  ;;
test)
  build_for_tests test
  run_tests
  run_linters
  summarize
  ;;
lint)
  build_for_tests test
  run_linters
  summarize
  ;;
sanitize)
  test_packages+=(libclang-rt-22-dev)
  build_for_tests sanitize
  run_tests
  summarize
  ;;
*) usage ;;
esac
