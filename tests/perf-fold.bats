#!/usr/bin/env bats
# shellcheck disable=SC2016 # The code for fake_perf is expanded when it runs.
load common

recorded() {
    needs_perf
    record perf.data "$@" deep 0.3
    perf script --no-inline -i perf.data | stackfold >serial
}

@test "a live recording agrees with perf report" {
    recorded
    perf report -i perf.data --stdio --no-children -g none -n --sort symbol 2>/dev/null |
        awk '$4 ~ /^(spin|descend|turn)$/ { print $2 "\t" $4 }' | sort >want
    has spin <want
    perf script -i perf.data | stackfold | ranked | grep -E $'\t(spin|descend|turn)$' | sort | diff want -
}

@test "slices give the serial result" {
    recorded
    fake_perf <<<'echo "$*" >>calls'
    for jobs in 1 2 7; do
        perf-fold.sh --strict -j "$jobs" perf.data | cmp serial -
    done
    grep -c -- '--no-inline --time' calls | is 9
    perf-fold.sh -j 3 perf.data -- --time 0.1,0.2 | cmp <(perf script -i perf.data | stackfold --time 0.1,0.2) -
}

@test "a file without time bounds, and a stream, are folded serially" {
    recorded --no-buildid
    perf-fold.sh -j 3 perf.data | cmp serial -
    record - deep 0.2 >stream
    perf script -i stream | stackfold >serial
    perf-fold.sh - <stream | cmp serial -
}

@test "a slice in which nothing ran is no error, nor is a command of several lines" {
    needs_perf
    record perf.data bash -c $'deep 0.05\nsleep 0.5\ndeep 0.05'
    perf-fold.sh --strict -j 8 perf.data | cmp <(perf script -i perf.data | stackfold) -
}

@test "a cut file, a killed recorder and a failed slice leave no output" {
    recorded
    echo old >out
    head -c 20000 perf.data >cut.data
    refuses 1 truncated perf-fold.sh -o out cut.data
    cp perf.data killed.data
    head -c 8 /dev/zero | dd of=killed.data bs=1 seek=48 conv=notrunc status=none
    refuses 1 killed perf-fold.sh -o out killed.data
    fake_perf <<<'[[ $* != *"--time ,"* ]] || { "$real" "$@"; exit 9; }'
    refuses 1 'status 9' perf-fold.sh -j 3 -o out perf.data
    is old <out
}

@test "perf's loss warning is shown once" {
    recorded
    fake_perf <<<'printf "Warning:\nProcessed 1431 samples and lost 33.68%%!\n" >&2'
    perf-fold.sh -j 3 perf.data 2>said | cmp serial -
    grep -c 33.68 said | is 1
    refuses 1 lost perf-fold.sh --strict perf.data
}

@test "a bad option for stackfold ends the slices" {
    recorded
    refuses 2 --nonsense perf-fold.sh -j 3 perf.data -- --nonsense
}

@test "a .trace.zip" {
    needs unzip
    perf-fold.sh "$FIXTURES/captures/app.trace.zip" | cmp <(capture default | stackfold) -
    head -c 2000 "$FIXTURES/captures/app.trace.zip" >cut.trace.zip
    refuses 1 'cut or damaged' perf-fold.sh cut.trace.zip
}

@test "more CPUs than -j allows are no error" {
    needs unzip
    OMP_NUM_THREADS=384 nproc | is 384
    OMP_NUM_THREADS=384 perf-fold.sh "$FIXTURES/captures/app.trace.zip" | total | is 476
}

@test "other files are refused" {
    capture default >text
    refuses 1 stackfold perf-fold.sh text
    refuses 1 absent perf-fold.sh absent
    refuses 2 -j perf-fold.sh -j 0 text
}

@test "GNU parallel spreads recordings, and nothing is merged if one fails" {
    needs parallel
    recorded
    cp perf.data other.data
    HOME=$PWD "$ROOT/examples/spread.sh" : perf.data other.data | total | is $((2 * $(total <serial)))
    HOME=$PWD refuses 1 absent.data "$ROOT/examples/spread.sh" : perf.data absent.data
}
