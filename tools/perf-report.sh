#!/usr/bin/env bash
# A drop-in for Nethermind's perf-report.sh, over sharetop, frameclass and foldiff.
set -euo pipefail
PATH=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")"):$PATH

usage() {
    cat <<'EOF'
Usage:
  perf-report.sh top     FILE [N]   the N frames with the most self time (default 30)
  perf-report.sh total   FILE [N]   the same by total time
  perf-report.sh native  FILE [N]   self time outside named managed methods
  perf-report.sh compare A B  [N]   the largest shifts in self time from A to B

Examples:
  perf-report.sh top perf.folded 10
  perf-report.sh compare before.folded after.folded
EOF
    exit "$1"
}

die() {
    echo "error: $*" >&2
    exit 1
}

need_profiles() {
    local file
    for file; do
        [[ -s $file ]] || die "'$file' is missing or empty"
    done
}

# Runs a report, and words one of its errors as the old script did.
report() {
    local messages status=0 file
    { messages=$("$@" 2>&1 >&3) || status=$?; } 3>&1
    for file in "${files[@]}"; do
        [[ $messages != *": $file has no positive-sample"* ]] || die "'$file' has no positive sample counts"
    done
    [[ -z $messages ]] || printf '%s\n' "$messages" >&2
    exit $((status > 0))
}

# The old script showed no rows for N=0, where sharetop shows all.
rank() {
    local title="Top $rows $1 — ${files[0]##*/}"
    shift
    if [[ $rows == 0 ]]; then
        sharetop --format classic -n 1 --title "$title" "$@" | sed '6{/./d}'
    else
        sharetop --format classic -n "$rows" --title "$title" "$@"
    fi
}

rank_native() {
    frameclass --only native,kernel,unknown,unnamed -- "${files[0]}" |
        rank "native/unmanaged frames by self time"
}

view=${1-}
case $view in
-h | --help) usage 0 ;;
--version) echo "perf-report.sh (foldutils) @VERSION@" && exit ;;
top | total | native) (($# >= 2)) || usage 1; files=("$2") rows=${3:-30} ;;
compare) (($# >= 3)) || usage 1; files=("$2" "$3") rows=${4:-30} ;;
*) usage 1 ;;
esac
need_profiles "${files[@]}"
[[ $rows =~ ^[0-9]+$ ]] || die "N must be a whole number, not '$rows'"
for program in sharetop frameclass foldiff; do
    command -v "$program" >/dev/null || die "$program is missing; put foldutils' programs beside this script or on PATH"
done

case $view in
top) report rank "by self time" -- "${files[0]}" ;;
total) report rank "by total time" --total -- "${files[0]}" ;;
native) report rank_native ;;
compare) report foldiff --exact --format classic -n $((10#$rows > 0 ? 10#$rows : 1)) -- "${files[@]}" ;;
esac
