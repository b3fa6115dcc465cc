#!/usr/bin/env bats
load common

# runs SIDE PERMILLE...: one run of 50,000 samples for each share of "save".
runs() {
    local side=$1 run=0 permille
    for permille in "${@:2}"; do
        run=$((run + 1))
        lines "t;load $((50000 - 50 * permille))" "t;save $((50 * permille))" >"$side$run"
    done
}

@test "real runs: an unchanged program passes, and a slower function is named" {
    cd "$FIXTURES/runs"
    foldiff --fail-above 1 before-* --vs same-* | has 'No change beyond noise.'
    run -3 --separate-stderr foldiff --fail-above 1 --format tsv before-* --vs after-*
    has $'grew\tuint32 [MiniNode] MiniNode.Core.Rlp::ValidateChecksum(uint8[])' <<<"${lines[1]}"
    # shellcheck disable=SC2154
    has ValidateChecksum <<<"$stderr"
}

@test "one run a side has the interval of two proportions, and says what that misses" {
    runs a 300
    runs b 500
    # load has 60% of the 5%, and z(0.03) * sqrt(0.6 * 0.4 * 2 / 50000) is 0.67 points.
    foldiff --format tsv a1 <b1 | is $'before\tafter\tdelta\tlow\thigh\tverdict\tframe' \
        $'70.00\t50.00\t-20.00\t-20.67\t-19.33\tshrank\tload' $'30.00\t50.00\t20.00\t19.27\t20.73\tgrew\tsave'
    foldiff a1 b1 | has 'only sampling noise'
}

@test "small and steady fails the gate, even into a closed pipe" {
    runs a 30 30 30
    runs b 45 45 45
    run -3 bash -c 'foldiff --fail-above 1 a? --vs b? > >(true)'
    foldiff --fail-above 1.5 a? --vs b? | has 'Gate passed'
}

@test "large and erratic is a warning that says how many runs would settle it" {
    runs a 20 180 60 140 100
    runs b 60 220 100 180 140
    foldiff --fail-above 1 a? --vs b? 2>said | has 'No change beyond noise.'
    grep -E 'save rose by 4.00 points, but within noise; about [0-9]+ runs' said
    run -1 foldiff --strict --fail-above 1 a? --vs b?
}

@test "a side that is empty, cut or without symbols never passes" {
    lines 't;load 7000' 't;save 3000' >good
    refuses 1 empty foldiff --fail-above 1 good /dev/null
    refuses 1 absent foldiff --fail-above 1 good absent
    refuses 1 'line 2' foldiff --fail-above 1 good < <(lines 't;load 7000' 't;sa')
    refuses 1 symbols foldiff --fail-above 1 good < <(lines 't;load 7000' 't;[unknown] (perf.map) 3000')
    refuses 1 filtered foldiff --fail-above 1 good <<<'[filtered] 10000'
    lines 't;load 70' 't;save 30' >short
    foldiff good good --vs good short 2>&1 | has 'short has 100 samples'
    foldiff --fail-above 1 good short 2>&1 | has '10000 samples before and 100 after'
}

@test "names are stable unless --exact" {
    lines 'app-41;f.constprop.0 500' >a
    lines 'app-97;f.isra.0 500' >b
    foldiff --total --format tsv a b | tail -n +2 | cut -f 3,7 | is $'0.00\tapp' $'0.00\tf'
    foldiff --exact --format tsv a b | tail -n +2 | cut -f 6,7 | is $'shrank\tf.constprop.0' $'grew\tf.isra.0'
}

@test "--counts sees a uniform slowdown that shares cannot" {
    lines 't;a 6000' 't;b 4000' >a
    lines 't;a 9000' 't;b 6000' >b
    foldiff --fail-above 1 a b | has '15000 samples per run (+50.0%)'
    run -3 foldiff --fail-above 1 --counts --format tsv a b
    has $'6000.00\t9000.00\t3000.00' <<<"$output"
}

@test "weights get no sampling bound" {
    lines 't;a 700000000' 't;b 300000000' >a
    lines 't;a 690000000' 't;b 310000000' >b
    foldiff --format json a b | has '"delta": 1.00, "low": null, "high": null, "verdict": "noise"'
    lines 't;a 0.5' 't;b 0.5' >c
    run -3 foldiff --fail-above 1 a a b --vs c c c
}

@test "the folded form has both counts, on one scale" {
    lines 't;gone 2' 't;kept 8' >a
    lines 't;kept 15' 't;new 5' >b
    foldiff --format folded a b | is 't;gone 4 0' 't;kept 16 15' 't;new 0 5'
    foldiff --format folded --counts a b | is 't;gone 2 0' 't;kept 8 15' 't;new 0 5'
}

@test "growth and shrinkage stand out on a terminal and in Markdown" {
    needs script
    runs a 300
    runs b 500
    on_terminal 80 'foldiff a1 b1' >shown
    grep $'^\033\\[1;31m.*grew.*save' shown
    grep $'^\033\\[32m.*shrank.*load' shown
    foldiff --format markdown a1 b1 | has '| **+20.00** | **0.73** | **grew** |'
}

@test "the sides must be clear" {
    refuses 2 --vs foldiff a b c
    refuses 2 'no file follows' foldiff a --vs
    refuses 2 before foldiff --vs b
    refuses 2 once foldiff - -
}

@test "Student's t matches the printed tables" {
    while read -r tail freedom t; do
        statistics quantile "$tail" "$freedom" | is "$t"
    done < <(lines '0.05 1 12.7062' '0.05 10 2.2281' '0.001 14 4.1405' '0.5 5 0.7267' '0.01 120 2.6174' '0.05 inf 1.9600')
}

@test "in simulation, all intervals hold at once about 95 times in 100" {
    # Three standard errors of 1,000 trials below 950; and, where the prior fits least, not all.
    for case in '1 5000 0' '1 300 0' '3 5000 0.03' '3 5000 0.1' '5 5000 0.1 weights' '5 5000 0.15'; do
        read -ra arguments <<<"$case"
        held=$(statistics coverage "${arguments[@]}")
        ((held >= 930))
    done
    ((held <= 985))
}
