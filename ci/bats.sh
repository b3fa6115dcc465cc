#!/usr/bin/env bash
# bats.sh [FILE...]: runs bats files, by default all, against the programs in $BUILD. It ends with
# their count, and adds their results to the file $RESULTS if that is set.
set -uo pipefail
cd "$(dirname "$0")/.." || exit
command -v bats >/dev/null || { echo 'bats.sh: bats is missing; ci/test.sh installs it' >&2 && exit 1; }
BUILD=$(realpath "${BUILD:-build}")
export BUILD
log=$(mktemp)
trap 'rm -f "$log"' EXIT
bats --tap --print-output-on-failure "${@:-tests}" </dev/null | tee "$log"
status=$?
[[ -z ${RESULTS-} ]] || grep -E '^(not )?ok ' "$log" >>"$RESULTS"
ci/count.sh "$log"
exit "$status"
