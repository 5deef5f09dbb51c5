#!/usr/bin/env bash
# Uses an unpacked tarball or an installed wheel, which lies under the working
# folder. With --bare-root its programs see only that folder and the libraries
# that every manylinux system has.
# usage: check-package.sh PREFIX SOURCE [--bare-root]
set -euo pipefail

prefix=$PWD/$1
cp "$2" bug.cu
export XDG_CACHE_HOME=$PWD/cache XDG_CONFIG_HOME=$PWD/config

for file in doc/synclint/licenses/{LLVM,Apache-2.0,Z3,zstd}.txt \
  bash-completion/completions/synclint zsh/site-functions/_synclint; do
  test -s "$prefix/share/$file" || { echo "missing: $file" && exit 1; }
done

allowed='ld-linux|lib(c|m|z|gcc_s|stdc\+\+)\.so'
for file in "$prefix"/bin/synclint* "$prefix"/lib/synclint/*.so*; do
  ldd "$file" | grep -vE "vdso|$allowed|=> $prefix/" && exit 1
  llvm-readelf -V "$file" | grep -E 'GLIBC_2\.(3[6-9]|[4-9][0-9])|GLIBCXX_3\.4\.3[1-9]' && exit 1
done

PATH=$prefix/bin:$PATH
if [[ ${3:-} == --bare-root ]]; then
  mkdir -p root/{proc,dev,tmp} "root$PWD" entries
  touch root/dev/null
  ldd "$prefix"/bin/synclint* | grep -E "$allowed" | grep -o '/[^ ]*' | sort -u |
    xargs cp --dereference --parents --target-directory=root
  cat >entries/enter <<'END'
#!/bin/bash
exec unshare --map-root-user --mount bash -c '
  mount --bind . "root$PWD" && mount --bind /dev/null root/dev/null &&
    exec unshare --pid --fork --mount-proc --root=root --wd="$PWD" "$@"
' - "$PREFIX/bin/${0##*/}" "$@"
END
  chmod +x entries/enter
  for program in synclint{,-tidy,-clangd}; do
    ln -s enter "entries/$program"
  done
  export PREFIX=$prefix PATH=$PWD/entries:$PATH
  unset SYNCLINT_CUDA_PATH
fi

exits 1 synclint bug.cu
synclint-tidy --checks='-*,cuda-*' bug.cu
lsp_session.py open bug.cu
