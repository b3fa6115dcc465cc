#!/usr/bin/env bats
# shellcheck disable=SC2016 # Commands, and the code for fake_perf, are expanded when they run.
load common

teardown() {
    [[ -z ${target-} ]] || { kill -KILL "$target" && wait "$target"; } 2>/dev/null || true
}

# ends_as STATUS ARGUMENT...
ends_as() {
    needs_perf
    run "-$([[ $1 == ok ]] && echo 0 || echo 1)" perf-capture.sh "$2" -o out "${@:3}"
    is "$1" <out/status
}

has_ended() { [[ ! -e /proc/$1 || $(<"/proc/$1/stat") == *') Z '* ]]; }

start_target() {
    needs_perf
    deep 60 3>&- &
    target=$!
    perf-capture.sh start -o out --pid "$target" "$@"
}

@test "ok, with libraries, and the command's own input and output" {
    ends_as ok run -- sh -c 'cat; echo complaint >&2; deep 0.3' <<<greeting
    has $'greeting\ncomplaint' <<<"$output"
    has 'spin (in deep)' <out/perf.folded
}

@test "--runs" {
    ends_as ok run --runs 2 -- deep 0.2
    echo out/*.folded | is 'out/run-1.folded out/run-2.folded'
}

@test "too-short, where an earlier profile does not linger" {
    mkdir out
    echo 'stale;profile 5000' >out/perf.folded
    ends_as too-short run -- true
    run ! grep -s stale out/perf.folded
}

@test "timed-out keeps the profile and leaves no process, not even a daemon" {
    ends_as timed-out run --timeout 0.7 -- sh -c 'setsid sleep 60 & echo $! >daemon; trap "" TERM; echo $$ >shell; deep 60'
    has spin <out/perf.folded
    has_ended "$(<daemon)"
    has_ended "$(<shell)"
}

@test "command-failed comes before its consequences" {
    ends_as command-failed run -- sh -c 'exit 7'
    has 'exited with 7' <<<"$output"
}

@test "recorder-died, when perf is killed" {
    needs_perf
    fake_perf <<<'[[ $1 != record ]] || echo $$ >recorder.pid'
    ends_as recorder-died run -- sh -c 'echo $$ >shell; sleep 0.2; kill -KILL "$(cat recorder.pid)"; sleep 60'
    has_ended "$(<shell)"
}

@test "recorder-died, with the remedy, when perf may not record" {
    fake_perf <<<'echo "No permission" >&2; exit 255'
    run -1 perf-capture.sh run -o out -- touch ran
    has perf_event_paranoid <<<"$output"
    is recorder-died <out/status
    [[ ! -e ran ]]
}

@test "fold-failed, when the recording is truncated" {
    needs_perf
    fake_perf <<<'[[ $* != record*/perf.data* ]] || { "$real" "$@"; truncate -s 9000 out/perf.data; exit; }'
    ends_as fold-failed run -- deep 0.3
    has truncated <<<"$output"
}

@test "fold-failed, when perf script hangs" {
    needs_perf
    fake_perf <<<'[[ $* != *--no-inline* ]] || { echo $$ >hung; exec sleep 60; }'
    ends_as fold-failed run --fold-timeout 1 -- deep 0.2
    has --fold-timeout <<<"$output"
    has_ended "$(<hung)"
}

@test "samples-lost" {
    needs_perf
    fake_perf <<<'[[ $1 != script ]] || echo "Processed 1431 samples and lost 33.68%!" >&2'
    ends_as samples-lost run -- deep 0.2
    ends_as ok run --max-lost 40 -- deep 0.2
}

@test "check-failed keeps the profile" {
    ends_as check-failed run --require-managed -- deep 0.2
    has spin <out/perf.folded
}

@test "runtimes are told to name their frames, and the user's settings stay" {
    DOTNET_PerfMapEnabled=0 NODE_OPTIONS=--no-warnings ends_as ok run -- sh -c 'env >seen; deep 0.2'
    grep -E '^(DOTNET_Perf|NODE_OPT|PYTHONPERF|MONO_ENV)' seen | sort |
        is DOTNET_PerfMapEnabled=0 MONO_ENV_OPTIONS=--jitmap 'NODE_OPTIONS=--no-warnings --perf-basic-prof' PYTHONPERFSUPPORT=1
    has 'setting PYTHONPERFSUPPORT=1' <<<"$output"
    grep -xF "PATH=$PATH" seen
}

@test "a long DWARF recording gets a lower frequency" {
    ends_as too-short run --call-graph dwarf --timeout 600 -- true
    has '99 Hz' <<<"$output"
}

@test "a refused jitdump is explained, and the map is kept and used" {
    needs_perf
    fake_perf <<<'[[ $1 != inject ]] || { echo "wrong jitdump version 2, expected 1" >&2; exit 255; }'
    ends_as ok run -- jit 0.3 dump
    has 'wrong jitdump version 2' <<<"$output"
    has 'generated_loop (in perf.map)' <out/perf.folded
    map=$(echo out/perf-*.map)
    rm "/tmp/${map#out/}"
}

@test "cancelling leaves no process" {
    needs_perf
    perf-capture.sh run -o out -- sh -c 'echo $$ >shell; exec deep 60' 3>&- &
    eventually test -s shell
    kill -TERM $!
    wait $! || status=$?
    ((status == 143))
    has_ended "$(<shell)"
    is command-failed <out/status
}

@test "start and stop, with the options of start" {
    start_target --require-managed --min-samples 10
    refuses 1 'being recorded' perf-capture.sh start -o out --pid "$target"
    sleep 0.3
    ends_as check-failed stop
    has spin <out/perf.folded
    kill -0 "$target"
    refuses 1 'no recording' perf-capture.sh stop -o out
}

@test "stop notices a dead recorder, and does not signal whoever has its pid now" {
    start_target
    mapfile -d '' saved <out/recorder
    kill -KILL "${saved[0]% *}"
    printf '%s\0' "$target 1" "${saved[@]:1}" >out/recorder
    ends_as recorder-died stop --fold-timeout 2
    run ! has_ended "$target"
}

@test "a container's map and code are saved before it goes away" {
    needs_perf
    unshare -pfm --mount-proc true || skip 'unshare is not allowed here'
    unshare -pfm --mount-proc --kill-child sh -c \
        'exec 5<"$0"; mount -t tmpfs none /tmp; cat <&5 >/tmp/inside; chmod +x /tmp/inside; exec /tmp/inside 60' "$(command -v jit)" 3>&- &
    target=$!
    eventually pgrep -P "$target" -x inside
    inner=$(pgrep -P "$target")
    perf-capture.sh start -o out --pid "$inner" --min-samples 10
    sleep 0.5
    kill -KILL "$target"
    eventually has_ended "$inner"
    ends_as ok stop
    has 'generated_loop (in perf.map)' <out/perf.folded
    has 'main (in inside)' <out/perf.folded
}

@test "bad options" {
    refuses 2 -o perf-capture.sh run -- true
    refuses 2 'takes a command' perf-capture.sh run -o out
    refuses 2 soon perf-capture.sh run -o out --timeout soon -- true
}
