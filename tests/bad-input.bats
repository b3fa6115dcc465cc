#!/usr/bin/env bats
load common

READERS=(sharetop frameclass foldcheck 'stackfold --merge')

under_memory_limit() {
    [[ -z ${NO_MEMORY_LIMITS-} ]] || skip 'this build cannot run under a memory limit'
}

@test "input that is not text of ours is refused by name" {
    printf 'PERFILE2h\0\0\0\0\0\0\0' >data
    printf '\377\376a\0;\0b\0 \0001\0' >wide
    printf '\3757zXZ\0\0' >packed
    for program in stackfold "${READERS[@]}"; do
        read -ra command <<<"$program"
        refuses 1 empty "${command[@]}" /dev/null
        refuses 1 'perf script' "${command[@]}" data
        refuses 1 UTF-16 "${command[@]}" wide
        refuses 1 xz "${command[@]}" packed
        refuses 1 gzip "${command[@]}" "$FIXTURES/captures/go.txt.gz"
        refuses 1 zip "${command[@]}" "$FIXTURES/captures/app.trace.zip"
        refuses 1 directory "${command[@]}" .
        refuses 1 absent "${command[@]}" absent
        refuses 2 --nonsense "${command[@]}" --nonsense
    done
}

@test "each format is refused where the other belongs" {
    capture default >text
    refuses 1 stackfold sharetop text
    refuses 1 folded stackfold <<<'app;main 4'
    refuses 1 count sharetop <<<'12 main;parse'
}

@test "text saved as people save it folds the same" {
    capture default >text
    stackfold text >want
    sed 's/$/\r/' text | stackfold --strict | cmp want -
    { printf '\357\273\277' && cat text; } | stackfold --strict | cmp want -
    sed 's/$/  /' text | stackfold --strict | cmp want -
    expand text | stackfold --strict | cmp want -
    printf %s "$(<text)" | stackfold --strict | cmp want -
    { echo 'me@box:~$ perf script' && cat text; } | stackfold 2>said | cmp want -
    has 'line 1' <said
}

@test "a cut sample is left out, with a warning" {
    text=$(capture default)
    printf %s "${text%+0x*}" >cut.txt
    stackfold cut.txt 2>said | total | is 475
    has truncated <said
    refuses 1 truncated stackfold --strict cut.txt
}

@test "lost samples are reported" {
    { capture default && echo 'app  4101 [001]  1284.786847: PERF_RECORD_LOST lost 262'; } >text
    refuses 1 'lost 262 samples' stackfold --strict text
    { capture default && lines Warning: 'Processed 1431 samples and lost 33.68%!'; } >text
    refuses 1 33.68% stackfold --strict text
}

@test "a full disk is an error, and a closed pipe is not" {
    capture dotnet | stackfold >folded
    for program in "${READERS[@]}"; do
        run -1 bash -c "$program folded >/dev/full"
        has space <<<"$output"
    done
    stackfold --merge folded 2>said | head -n 1 | wc -l | is 1
    [[ ! -s said ]]
}

@test "each limit is refused under a memory cap" {
    under_memory_limit
    for program in stackfold sharetop; do
        refuses 1 '64 MiB' bash -c "ulimit -d 400000; tr '\\0' x </dev/zero | $program"
    done
    refuses 1 65,536 bash -c "ulimit -d 400000
        { echo 'app  4101  1.000000: cpu-clock:'; yes $'\t            1122 f+0x1 (/app)' | head -n 70000; } | stackfold"
    refuses 1 65,536 bash -c "ulimit -d 400000; { yes 'f;' | head -n 70000 | tr -d '\n'; echo 'g 1'; } | sharetop"
    refuses 1 '2^63' sharetop < <(lines 'a;b 9000000000000000000' 'a;c 9000000000000000000')
}

@test "running out of memory gives a message and no output" {
    under_memory_limit
    refuses 1 memory bash -c "samples 1 1000000 distinct 'tid time event' | (ulimit -d 16000; stackfold -o out)"
    [[ -z $(compgen -G 'out*') ]]
}

@test "a file that shrinks while it is read is an error" {
    # --pass reads the file again to copy it, and cannot get far while the pipe is full.
    samples 1 20000 distinct 'tid time event' | stackfold >folded
    run -1 bash -o pipefail -c 'foldcheck --pass folded | { head -c 1; : >folded; cat; } >/dev/null'
    has shrank <<<"$output"
}

@test "an interrupt during -o leaves the file as it was" {
    echo old >out
    mkfifo pipe
    stackfold -o out pipe 2>said 3>&- &
    exec 5>pipe
    kill -TERM $!
    wait $! || status=$?
    exec 5>&-
    ((status == 143))
    has interrupted <said
    cat out* | is old
}

@test "under GitHub Actions messages are annotations, and names are no commands" {
    export GITHUB_ACTIONS=true
    lines '::error::x;##[error]y 1' '100% wrong' >folded
    sharetop folded 2>said | lacks '##['
    has '::warning::sharetop: ' <said
    has '100%25 wrong' <said
    sharetop --title $'\t\001::error::x' folded | has "'  ::error::x: 1 sample"
    sharetop --title ::error::x --format classic folded | has "  '::error::x"
    foldiff --format classic <(echo 't;::error::x 1') <(echo 't;f 1') | has "  '::error::x"
    frameclass --as function folded | is ': :error::x;## [error]y 1'
}

@test "with no file and a terminal, a program shows its usage" {
    needs script
    for program in stackfold frameclass sharetop foldiff foldcheck; do
        run -2 on_terminal 80 "$program"
        has "Usage: $program" <<<"$output"
    done
}
