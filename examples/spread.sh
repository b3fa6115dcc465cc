#!/usr/bin/env bash
# spread.sh LOGINS RECORDING...: folds recordings on several machines with GNU parallel, and prints
# their sum. LOGINS is as for 'parallel --sshlogin', where ':' is this machine:
#     examples/spread.sh :,build-2,build-3 shard-*.data > all.folded
# Each machine needs foldutils and perf, and the recorded binaries at the same paths.
set -euo pipefail
(($# >= 2)) || { echo 'usage: spread.sh LOGINS RECORDING...' >&2 && exit 2; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Nothing is merged unless every recording was folded.
parallel --will-cite --sshlogin "$1" --transferfile {} --cleanup --halt now,fail=1 \
    perf-fold.sh -j 1 {} -- --dso ::: "${@:2}" >"$work/parts.folded"
stackfold --merge "$work/parts.folded"
