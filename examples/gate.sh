#!/usr/bin/env bash
# gate.sh [slow]: profiles examples/shop.c against itself, as the GitHub action would. It exits 0, or
# with 'slow' exits 3 and names checksum. Run it after 'make'; it needs perf.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cc -O1 -fno-omit-frame-pointer -o shop "$root/examples/shop.c"
PATH=$PATH:$root/build/bin BASELINE=./shop COMMAND="./shop ${1-}" RUNS=3 FAIL_ABOVE=5 "$root/ci/action.sh"
