#!/usr/bin/env bats
load common

COMMANDS=(stackfold frameclass sharetop foldiff foldcheck perf-report.sh perf-fold.sh perf-capture.sh)

# The files that the examples speak of.
set_the_scene() {
    capture dotnet | stackfold --dso >app.folded
    cp "$FIXTURES"/runs/{before,after}-*.folded "$FIXTURES/captures/app.trace.zip" "$ROOT"/examples/*.rules .
    cp after-1.folded after.folded
    cp before-1.folded before.folded
    cp "$FIXTURES/layouts/jit.map" perf-4100.map
    mkdir bin
    ln -s "$(command -v cat)" bin/flamegraph.pl
    lines '#!/bin/sh' 'exec deep 0.25' >app
    chmod +x app
    PATH=$PWD/bin:$PATH
    export GITHUB_STEP_SUMMARY=$PWD/summary
    try_perf
    # shellcheck disable=SC2154
    [[ -n $perf_refusal ]] || record perf.data ./app
}

# Runs each line of stdin. One that ends in "# exit N" must end so.
run_examples() {
    local line want count=0
    while IFS= read -r line; do
        [[ -z $perf_refusal || ! $line =~ perf(\ |-fold|-capture) ]] || continue
        want=0
        [[ ! $line =~ \#\ exit\ ([0-9])$ ]] || want=${BASH_REMATCH[1]}
        echo "\$ $line"
        run "-$want" bash -eo pipefail -c "$line" </dev/null
        count=$((count + 1))
    done
    ((count > 0))
}

@test "the examples in the man pages run" {
    set_the_scene
    sed -n 's/\\&//g; s/\\e/\\/g; s/^\$ //p' "$ROOT"/man/* | run_examples
}

@test "the examples in the README run" {
    set_the_scene
    # shellcheck disable=SC2016
    sed -n '/^```sh$/,/^```$/{/^```/!p}' "$ROOT/README.md" | run_examples
}

@test "the walk-through answers its questions" {
    "$ROOT/examples/walk-through.sh" | has '38.75%  libsnappy'
}

@test "every option in --help is in the man page, and completes" {
    # shellcheck source=../tools/completion.bash
    source "$ROOT/tools/completion.bash"
    for command in "${COMMANDS[@]}"; do
        "$command" --version | grep -E "^$command \(foldutils\) [0-9]"
        COMP_CWORD=2 _foldutils "$command" -- ''
        for option in "${COMPREPLY[@]}"; do
            [[ $option =~ ^--(help|version|strict)$ ]] || grep -qE -- "Fl ${option#-}( |$)" "$ROOT/man/$command.1" ||
                { echo "$command $option" && false; }
        done
    done
    COMP_CWORD=2 _foldutils sharetop --per sharetop
    lines "${COMPREPLY[@]}" | is --per-thread
    COMP_CWORD=2 _foldutils foldiff f --format
    lines "${COMPREPLY[@]}" | is folded
}

@test "the tarball installs, runs, has man pages, and uninstalls" {
    needs man
    make -s -C "$ROOT" BUILD="$PWD" dist
    tar -xzf foldutils-*.tar.gz
    unset BUILD
    make -s -j 4 -C foldutils-*/ CFLAGS=-O0 DESTDIR="$PWD/stage" PREFIX=/opt/fu install
    capture default | stage/opt/fu/bin/stackfold >folded
    PATH=/usr/bin:/bin stage/opt/fu/bin/perf-report.sh top folded | has checksum
    MANPATH=$PWD/stage/opt/fu/share/man man -w stackfold | has man1/stackfold.1
    make -s -C foldutils-*/ DESTDIR="$PWD/stage" PREFIX=/opt/fu uninstall
    find stage -type f | wc -l | is 0
}
