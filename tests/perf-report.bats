#!/usr/bin/env bats
load common

@test "the old script's tables, byte for byte" {
    cd "$FIXTURES/classic"
    perf-report.sh total recursion.folded | cmp total-recursion.txt -
    perf-report.sh top ties.folded | cmp top-ties.txt -
    perf-report.sh total ties.folded 3 | cmp total-ties.txt -
    perf-report.sh compare ties.folded ties2.folded | cmp compare.txt -
    perf-report.sh compare ties.folded ties2.folded 2 | cmp compare-2.txt -
    perf-report.sh compare ties2.folded ties.folded 5 | cmp compare-5.txt -
}

@test "and of a real capture" {
    capture dotnet | stackfold >flagship.folded
    perf-report.sh top flagship.folded | cmp "$FIXTURES/classic/top.txt" -
    perf-report.sh native flagship.folded | cmp "$FIXTURES/classic/native.txt" -
    perf-report.sh top flagship.folded 0 | wc -l | is 6
}

@test "the old errors and exit statuses" {
    touch empty
    echo 'a;b 0' >zero
    echo 'a;b 1' >good
    for view in top total native 'compare good'; do
        read -ra arguments <<<"$view"
        refuses 1 "error: 'empty' is missing or empty" perf-report.sh "${arguments[@]}" empty
        refuses 1 "error: 'zero' has no positive sample counts" perf-report.sh "${arguments[@]}" zero
    done
    run -1 --separate-stderr perf-report.sh
    has compare <<<"$output"
}

@test "a copy works with the programs on PATH" {
    cp "$(command -v perf-report.sh)" old-name.sh
    ./old-name.sh top "$FIXTURES/classic/ties.folded" | cmp "$FIXTURES/classic/top-ties.txt" -
}
