#!/usr/bin/env bash
# variant.sh NAME: builds the programs another way, with warnings as errors, and tests them.
set -euo pipefail
cd "$(dirname "$0")/.."
export BUILD=build/${1-}
# The scripts are the same in every variant, and their tests are the slow ones.
tests=(tests/{stackfold,bad-input,folded,sharetop,frameclass,foldcheck,foldiff,properties}.bats)
# A sanitizer's finding must not pass for an expected exit status of 1.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 TSAN_OPTIONS=exitcode=99
case ${1-} in
asan) settings=(CFLAGS='-O1 -g -Werror -fsanitize=address,undefined -fno-sanitize-recover=all') ;;
tsan) settings=(CFLAGS='-O1 -g -Werror -fsanitize=thread') tests=(tests/{stackfold,folded}.bats -f threads) ;;
clang) settings=(CC=clang CFLAGS='-O2 -Werror') ;;
musl) settings=(CC=musl-gcc CFLAGS='-O2 -Werror' LDFLAGS=-static) ;;
aarch64) settings=(CC=aarch64-linux-gnu-gcc CFLAGS='-O2 -Werror' LDFLAGS=-static) ;;
*) echo 'usage: variant.sh asan|tsan|clang|musl|aarch64' >&2 && exit 2 ;;
esac
make -s -j "$(nproc)" "${settings[@]}" all helpers

if [[ $1 == aarch64 ]]; then
    mkdir -p "$BUILD"/emulated/{bin,tests/programs}
    for program in "$BUILD"/bin/* "$BUILD"/tests/programs/*; do
        wrapper=$BUILD/emulated/${program#"$BUILD"/}
        printf '#!/bin/sh\nexec qemu-aarch64 %q "$@"\n' "$PWD/$program" >"$wrapper"
        chmod +x "$wrapper"
    done
    BUILD+=/emulated
fi
# Sanitizers and qemu reserve more address space than a memory limit allows.
[[ $1 == clang || $1 == musl ]] || export NO_MEMORY_LIMITS=1
if [[ $1 == tsan ]]; then
    # Older runtimes cannot cope with a newer kernel's address randomisation.
    exec setarch -R ci/bats.sh "${tests[@]}"
fi
exec ci/bats.sh "${tests[@]}"
