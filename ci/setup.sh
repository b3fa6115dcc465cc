#!/usr/bin/env bash
# setup.sh [GROUP...]: installs what is missing, with apt. The groups:
#   build       a C compiler and make (the default)
#   perf        perf for the running kernel
#   allow-perf  lets every user record and read kernel symbols; for throwaway machines
#   test        bats, and what the scripts and the man pages need
#   lint        clang, clang-format, clang-tidy, shellcheck and mandoc
#   ports       musl, an aarch64 compiler, qemu and the fuzzer's runtime
set -euo pipefail
missing=()

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# need COMMAND PACKAGE...
need() {
    command -v "$1" >/dev/null || missing+=("${@:2}")
}

install_missing() {
    ((${#missing[@]} > 0)) || return 0
    if ! command -v apt-get >/dev/null; then
        echo "setup.sh: please install your system's equivalent of: ${missing[*]}" >&2
        return 1
    fi
    echo "setup.sh: installing ${missing[*]}" >&2
    as_root apt-get update -qq &&
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# On Ubuntu, perf is a wrapper that fails unless the kernel's own package is there.
need_perf() {
    if perf --version >/dev/null 2>&1; then
        return
    elif grep -qs '^ID=ubuntu' /etc/os-release; then
        missing+=(linux-tools-common "linux-tools-$(uname -r)")
    else
        missing+=(linux-perf)
    fi
}

for group in "${@:-build}"; do
    missing=()
    case $group in
    build)
        need make make
        echo '#include <stdio.h>' | "${CC:-cc}" -E - >/dev/null 2>&1 || missing+=(gcc libc6-dev)
        ;;
    perf) need_perf ;;
    allow-perf)
        as_root sysctl -q kernel.perf_event_paranoid=1 kernel.kptr_restrict=0 ||
            echo 'setup.sh: perf keeps the permissions that it had' >&2
        ;;
    test)
        need bats bats
        need unzip unzip
        need parallel parallel
        need man man-db
        need script bsdutils
        need pgrep procps
        ;;
    lint)
        for tool in clang clang-format clang-tidy shellcheck mandoc; do need "$tool" "$tool"; done
        ;;
    ports)
        need musl-gcc musl-tools
        need aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
        need qemu-aarch64 qemu-user
        compgen -G "$(clang -print-resource-dir)/lib/*/libclang_rt.fuzzer*" >/dev/null || missing+=(libclang-rt-dev)
        ;;
    *) echo "setup.sh: there is no group '$group'" >&2 && exit 2 ;;
    esac
    install_missing
done
