#!/usr/bin/env bash
# bench.sh [FILE]: times the programs beside 'wc -l', and beside any peer on PATH. FILE is perf script
# text; without one it makes its own input, and goes on to the hard shapes and to a real recording.
# Commands take turns, and each one's best time counts: ROUNDS of them (default 5).
set -euo pipefail
cd "$(dirname "$0")/.."
build=$(realpath "${BUILD:-build}") rounds=${ROUNDS:-5}
PATH=$build/bin:$build/tests/programs:$PATH
input=${1:+$(realpath "$1")}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cc -O1 -fno-omit-frame-pointer -o "$work/deep" tests/programs/deep.c
cd "$work"

# compare TITLE FILE COMMAND...: the first command is the yardstick. A slow one runs only twice.
compare() {
    local bytes commands=("${@:3}") best=() memory=() round i result
    bytes=$(wc -c <"$2")
    for ((round = 0; round < rounds; round++)); do
        for i in "${!commands[@]}"; do
            ((round < 2 || best[i] < 3000000)) || continue
            result=$(measure "${commands[i]}" 2>errors) || { echo "failed: ${commands[i]}" && cat errors && exit 1; }
            ((round > 0 && best[i] <= ${result% *})) || best[i]=${result% *}
            memory[i]=${result#* }
        done
    done
    printf '\n%s, %d MB\n%8s %7s %6s %8s\n' "$1" $((bytes / 1000000)) ms MB/s MiB ratio
    for i in "${!commands[@]}"; do
        printf '%8d %7d %6d %5d.%02d  %s\n' $((best[i] / 1000)) $((bytes / best[i])) $((memory[i] / 1024)) \
            $((best[i] / best[0])) $((best[i] * 100 / best[0] % 100)) "${commands[i]}"
    done
}

generate() {
    rm -f input
    samples 1 "$1" "$2" 'tid time period event offset dso' >input
}

peers=()
for peer in inferno-collapse-perf stackcollapse-perf.pl; do
    ! command -v "$peer" >/dev/null || peers+=("$peer input")
done
awk_folder=$(command -v perf-fold.awk) && peers+=("awk -f \"\$(command -v perf-fold.awk)\" input")

if [[ -n $input ]]; then ln -s "$input" input; else generate 150000 typical; fi
compare 'perf text in a file' input 'wc -l input' 'stackfold input' 'stackfold -j 1 input' "${peers[@]}"
compare 'perf text in a pipe' input 'cat input | wc -l' 'cat input | stackfold'
# shellcheck disable=SC2016
compare 'Ten times that text' input 'cat input | stackfold' 'for i in $(seq 10); do cat input; done | stackfold'
stackfold input >once
for ((size = $(wc -c <once), left = 180000000; left > 0; left -= size)); do cat once; done >folded
compare 'Folded text' folded 'wc -l folded' 'sharetop folded' 'sharetop --total folded' 'frameclass folded' \
    'foldcheck folded' 'foldiff once folded'
rm folded
[[ -z $input ]] || exit 0

generate 1000000 distinct
compare 'A million distinct stacks' input 'wc -l input' 'stackfold input' "${peers[@]:0:1}"
generate 150000 addresses
compare 'Addresses that never repeat' input 'wc -l input' 'stackfold input' "${peers[@]:0:1}"
generate 150000 processes
compare '7,500 short-lived processes' input 'wc -l input' 'stackfold input' "${peers[@]:0:1}"

if perf record -q -e cpu-clock -F 20000 -g -o perf.data ./deep 8 2>/dev/null; then
    compare "A recording of $(perf script -G -F tid -i perf.data | wc -l) samples, to a table" perf.data \
        'perf-fold.sh perf.data | sharetop' 'perf script --no-inline -i perf.data | stackfold | sharetop' \
        ${awk_folder:+"perf script --no-inline -i perf.data | awk -f \"\$(command -v perf-fold.awk)\" | sharetop"}
else
    printf '\nperf cannot record here, so perf-fold.sh was not timed.\n'
fi
