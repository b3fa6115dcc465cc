#!/usr/bin/env bats
load common

on_runner() {
    GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=$PWD/summary GITHUB_OUTPUT=$PWD/outputs "$@"
}

@test "an injected slowdown exits 3, is annotated and names the function" {
    needs_perf
    run -3 on_runner "$ROOT/examples/gate.sh" slow
    has '::error::foldiff: regression: checksum grew' <<<"$output"
    grep '\*\*grew\*\*.*checksum' summary
    is verdict=regression <outputs
}

@test "the unchanged program exits 0" {
    needs_perf
    run -0 on_runner "$ROOT/examples/gate.sh"
    has 'Gate passed' <summary
    is verdict=ok <outputs
}

@test "the sides take turns" {
    needs_perf
    BASELINE='echo before >>order; deep 0.15' COMMAND='echo after >>order; deep 0.15' RUNS=2 FAIL_ABOVE=50 \
        on_runner "$ROOT/ci/action.sh"
    is before after after before <order
}

@test "without a baseline the summary has tables and findings" {
    needs_perf
    COMMAND='deep 0.15' CAPTURE_OPTIONS='--freq 3000' on_runner "$ROOT/ci/action.sh"
    grep '^| .*spin' summary
    has 'Capture check passed' <summary
}

@test "a failed command fails the step and leaves its profile" {
    needs_perf
    COMMAND='deep 0.2; false | true' DIRECTORY='my profiles' run -1 on_runner "$ROOT/ci/action.sh"
    has command-failed <summary
    has spin <'my profiles/after-1/perf.folded'
    is verdict=failed <outputs
}

@test "inputs are checked, and are never code" {
    # shellcheck disable=SC2016
    COMMAND=true RUNS='a[$(touch ran)]' run -2 on_runner "$ROOT/ci/action.sh"
    has "::error::foldutils: the input 'runs'" <<<"$output"
    [[ ! -e ran ]]
}
