# shellcheck shell=bash
# usage: agrees STATUS hit|miss ARGS...
# The cache was used or not, as said, and the answer is that of --no-cache.
agrees() {
  local status=$1 expected=$2 actual=miss
  shift 2
  exits "$status" synclint --no-cache --format=json "$@" >fresh.json || return
  exits "$status" "${tool:-synclint}" --cache-dir="${cache:-cache}" -v --format=json "$@" \
    >cached.json 2>cached.log || return
  if grep -q 'came from the cache' cached.log; then actual=hit; fi
  diff fresh.json cached.json && [ "$actual" = "$expected" ]
}
