#!/usr/bin/env bash
# The logic of action.yml, whose inputs arrive as variables. It also runs outside GitHub Actions.
# Exits 0, 1 if a capture or the comparison failed, 2 for a bad input, or 3 for a regression.
set -uo pipefail
# shellcheck source=../tools/lib/shell/say.sh
source "$(dirname "$0")/../tools/lib/shell/say.sh"
program=foldutils

command=${COMMAND-} baseline=${BASELINE-} directory=${DIRECTORY:-profiles} fail_above=${FAIL_ABOVE:-1}
runs=${RUNS:-$((${#baseline} > 0 ? 5 : 1))}
read -rd '' -a capture_options <<<"${CAPTURE_OPTIONS-}"
read -rd '' -a diff_options <<<"${DIFF_OPTIONS-}"
# The profiled command may have its own use for these names.
unset COMMAND BASELINE RUNS FAIL_ABOVE CAPTURE_OPTIONS DIFF_OPTIONS DIRECTORY
summary=${GITHUB_STEP_SUMMARY:-/dev/null} before=() after=() capture=''

end_with() {
    local verdicts=(ok failed failed regression)
    echo "verdict=${verdicts[$1]-failed}" >>"${GITHUB_OUTPUT:-/dev/null}"
    exit "$1"
}

refuse() {
    say error "$1"
    end_with 2
}

# profile SIDE RUN COMMAND. In the background, so that a cancelled job reaches the recorder in time.
profile() {
    local -n side=$1
    local folder=$directory/$1-$2
    perf-capture.sh run -o "$folder" "${capture_options[@]}" -- bash -eo pipefail -c "$3" &
    capture=$!
    wait "$capture" && capture='' && side+=("$folder/perf.folded") && return
    {
        printf '**Run %s of the %s side failed: %s.** The log has the cause.\n\n' \
            "$2" "$1" "$(cat "$folder/status" 2>/dev/null || echo 'bad options')"
        [[ ! -s $folder/perf.folded ]] || foldcheck --format markdown "$folder/perf.folded"
    } >>"$summary"
    end_with 1
}

[[ -n $command ]] || refuse "the input 'command' is empty"
[[ $runs =~ ^[1-9][0-9]{0,2}$ ]] || refuse "the input 'runs' must be a whole number from 1 to 999, not '$runs'"
[[ $fail_above =~ ^[0-9]+(\.[0-9]+)?$ ]] || refuse "the input 'fail-above' must be a number, not '$fail_above'"
trap '[[ -z $capture ]] || kill "$capture"; wait; end_with 130' INT TERM

# Who goes first alternates, so that a drifting machine or a warm cache favours neither side.
for ((run = 1; run <= runs; run++)); do
    [[ -z $baseline ]] || ((run % 2 == 0)) || profile before "$run" "$baseline"
    profile after "$run" "$command"
    [[ -z $baseline ]] || ((run % 2 == 1)) || profile before "$run" "$baseline"
done

status=0
if [[ -n $baseline ]]; then
    comparison=(foldiff -n 20 --fail-above "$fail_above" "${diff_options[@]}" "${before[@]}" --vs "${after[@]}")
    "${comparison[@]}" || status=$?
    "${comparison[@]}" --format markdown >>"$summary" 2>/dev/null
    ((status == 0 || status == 3)) || printf '**The comparison failed.** The log has the cause.\n\n' >>"$summary"
else
    sharetop "${after[@]}" || status=1
fi
{
    frameclass "${after[@]}" | sharetop --format markdown --title Classes &&
        frameclass --as function "${after[@]}" | sharetop --format markdown -n 20 &&
        foldcheck --format markdown "${after[@]}"
} >>"$summary" || status=$((status ? status : 1))
end_with "$status"
