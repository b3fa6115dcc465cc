#!/usr/bin/env bats
load common

# answer SEED COUNT SHAPE: the folded file that the samples must give.
answer() { samples "$@" answer | sort | uniq -c | sed -E 's/^ *([0-9]+) (.*)/\2 \1/' | sort; }

# Sets `fields` to a layout drawn from $RANDOM.
draw_layout() {
    fields='tid time'
    for field in pid cpu ns period event offset wide srcline regs; do
        ((RANDOM % 2)) || fields+=" $field"
    done
    # Without a dso, "Fib (int)" could be a symbol or a symbol and its dso, so keep one or an offset.
    local endings=(' dso' ' dso dsoff' ' offset')
    fields+=${endings[RANDOM % 3]}
}

@test "samples in any layout fold to the known answer, for any thread count and read size" {
    RANDOM=1
    for seed in {1..30}; do
        draw_layout
        echo "seed $seed: $fields"
        samples "$seed" 60 awkward "$fields" >text
        answer "$seed" 60 awkward >want
        stackfold --strict -j $((1 + RANDOM % 9)) text | cmp want -
        dribble "$seed" $((50 + RANDOM % 4000)) <text | stackfold --strict | cmp want -
    done
}

@test "the hard shapes fold to the known answer" {
    for shape in distinct addresses processes; do
        samples 7 12000 "$shape" 'tid time period event offset dso' | stackfold --strict | cmp <(answer 7 12000 "$shape") -
    done
}

@test "input cut at any byte never invents a frame" {
    samples 5 12 awkward 'tid time period event offset dso' >text
    samples 5 12 awkward answer | tr ';' '\n' | sort -u >names
    # Every byte of a sample's last line, the next header and its first frame.
    start=$(($(grep -abn '^$' text | sed -n 8p | cut -d : -f 2) - 90))
    for ((size = start; size < start + 240; size++)); do
        head -c "$size" text | stackfold 2>/dev/null
    done | sed 's/ [0-9]*$//' | tr ';' '\n' | sort -u >seen
    [[ -s seen ]]
    comm -13 names seen | wc -l | is 0
}

@test "every frameclass option but --drop keeps the total" {
    capture node | stackfold --dso >folded
    lines 'ours name ^JS' 'idle thread ^nod' >own.rules
    options=('--as class' '--as library' '--as function' '--only managed' '--only unnamed,kernel' '--except native'
        '--thread e' '--focus fib' '--ignore ^v8' '--hide ^Builtins' '--hide .' --merge-threads '--rules own.rules')
    RANDOM=2
    for round in {1..50}; do
        chosen=${options[round % ${#options[@]}]}
        while ((RANDOM % 3)); do chosen+=" ${options[RANDOM % ${#options[@]}]}"; done
        [[ $chosen == *thread* ]] || ((RANDOM % 3)) || chosen+=' --no-thread'
        echo "$chosen"
        read -ra arguments <<<"$chosen"
        frameclass "${arguments[@]}" folded | total | is 492
    done
}
