# shellcheck shell=bash disable=SC2034,SC2154 # The tests use these variables, and bats sets others.
bats_require_minimum_version 1.5.0
ROOT=$(cd "$BATS_TEST_DIRNAME/.." && pwd)
FIXTURES=$ROOT/fixtures
PATH=${BUILD:-$ROOT/build}/bin:${BUILD:-$ROOT/build}/tests/programs:$PATH
unset "${!GITHUB_@}" NO_COLOR MAKEFLAGS MAKELEVEL
export LC_ALL=C

setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
}

capture() { gzip -dc "$FIXTURES/captures/$1.txt.gz"; }

lines() { printf '%s\n' "$@"; }

# is LINE...: stdin is exactly these lines.
is() { diff <(lines "$@") -; }

# has TEXT: stdin holds this text.
has() {
    local text
    text=$(cat)
    [[ $text == *"$1"* ]] || { echo "no '$1' in: ${text:0:2000}" && return 1; }
}

lacks() { [[ $(cat) != *"$1"* ]]; }

total() { awk '{ sum += $NF } END { print sum }'; }

# "SAMPLES<tab>FRAME" for each row of sharetop.
ranked() { sharetop -n 0 --format tsv "$@" | tail -n +2 | cut -f 1,3; }

# "COUNT<tab>LEAF" with no library, as perf report gives them, and without our own programs.
leaves() {
    awk '{ n = $NF; sub(/ [0-9]+$/, ""); sub(/.*;/, ""); sub(/^\[unknown\].*/, "[unknown]"); sum[$0] += n }
         END { for (leaf in sum) print sum[leaf] "\t" leaf }' | sort
}

# refuses STATUS CAUSE COMMAND...: it prints no result, and names the cause.
refuses() {
    run "-$1" --separate-stderr "${@:3}"
    [[ -z $output ]]
    has "$2" <<<"$stderr"
}

# on_terminal COLUMNS COMMAND
on_terminal() { TERM=xterm SHELL=/bin/bash script -qec "stty cols $1; $2" /dev/null </dev/null | tr -d '\r'; }

needs() { command -v "$1" >/dev/null || skip "$1 is not installed"; }

# Sets `perf_refusal` to the reason, or to nothing.
try_perf() {
    perf_refusal=''
    perf record --no-bpf-event -e cpu-clock -o "$BATS_TEST_TMPDIR/probe.data" true >"$BATS_TEST_TMPDIR/probe.log" 2>&1 ||
        perf_refusal="perf cannot record here: $(head -n 2 "$BATS_TEST_TMPDIR/probe.log" | tr '\n' ' ')"
}

needs_perf() {
    try_perf
    [[ -z $perf_refusal ]] || skip "$perf_refusal"
}

# record FILE ARGUMENT...
record() { perf record -q --no-bpf-event -e cpu-clock -F 2999 -g -o "$@"; }

# fake_perf: puts a perf first on PATH that runs the shell code on stdin, and then the real one.
fake_perf() {
    mkdir -p fake
    { echo "#!/usr/bin/env bash" && echo "real=$(command -v perf)" && cat && echo "exec \$real \"\$@\""; } >fake/perf
    chmod +x fake/perf
    PATH=$PWD/fake:$PATH
}

# eventually COMMAND...
eventually() {
    for _ in {1..200}; do
        "$@" && return
        sleep 0.1
    done
    return 1
}
