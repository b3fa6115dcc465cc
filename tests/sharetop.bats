#!/usr/bin/env bats
load common

small() { lines 'app;main;load;copy 3' 'app;main;save;copy 2' 'app;main;walk;walk;walk 4' 'io;[unknown];copy 1'; }

@test "self shares, with ties by name" {
    lines 't;b 1' 't;a 1' 't;c 6' | sharetop -n 2 |
        is 'Self time: 8 samples' '' 'samples   share  frame' '      6  75.00%  c' '      1  12.50%  a' '(1 more row)'
}

@test "total shares count recursion once" {
    small | ranked --total -n 4 | is $'9\tapp' $'9\tmain' $'6\tcopy' $'4\twalk'
}

@test "threads, and the top frames of each" {
    small | ranked --threads | is $'9\tapp' $'1\tio'
    small | sharetop --per-thread -n 1 --format tsv |
        is $'samples\tshare\tframe\tthread' $'5\t50.00\tcopy\tapp' $'1\t10.00\tcopy\tio'
}

@test "callers, with those that are not known" {
    small | ranked --callers '^copy$' | is $'3\tload' $'2\tsave' $'1\t[no known caller]'
    small | ranked --callers walk | is $'4\tmain'
    small | sharetop --callers copy | has '1 (10.00%) have no known caller'
    lines 'main;copy 2' | ranked --no-thread --callers copy | is $'2\tmain'
    run -1 sharetop --strict --callers absent < <(small)
    has 'no frame matches' <<<"$output"
}

@test "callees" {
    small | ranked --callees '^main$' | is $'4\twalk' $'3\tload' $'2\tsave'
    small | sharetop --callees walk | has '4 (40.00%) are self time'
}

@test "the tree is cut at a least share" {
    small | sharetop --tree --min-share 30 | tail -n +5 | cut -c 18- |
        is app '  main' '    walk' '      walk' '        walk' '    load' '      copy'
}

@test "the deepest tree does not overflow the stack" {
    { printf 'f;%.0s' {1..65535} && echo 'g 1'; } | sharetop --tree --format tsv | tail -n 1 | is $'1\t100.00\tg\t65535\t1'
}

@test "[filtered] counts in the total and is never ranked" {
    lines '[filtered] 6' 't;a 2' >folded
    sharetop --format tsv folded | is $'samples\tshare\tframe' $'2\t25.00\ta'
    sharetop --relative --format tsv folded | has $'2\t100.00\ta'
    sharetop folded | has '8 samples, 6 (75.00%) filtered out'
}

@test "a library is an attribute of a frame" {
    capture dotnet >text
    diff <(stackfold text | ranked --total) <(stackfold --dso text | ranked --total)
}

@test "JSON has the exact name" {
    printf 't;a"\\\033##[x] 2\nt;caf\351 1\n' | sharetop --format json | is \
        '{"view": "self", "samples": 3, "filtered": 0, "relative": false, "rows_left_out": 0, "rows": [' \
        '  {"samples": 2, "share": 66.67, "frame": "a\"\\\u001b\u0023#[x]"},' \
        '  {"samples": 1, "share": 33.33, "frame": "caf\ufffd", "frame_hex": "636166e9"}' ']}'
}

@test "Markdown cells stay whole" {
    # shellcheck disable=SC2016
    lines 't;Row::operator|| 2' 't;List`1<int> 1' | sharetop --format markdown | sed -n 5,6p |
        is '| 2 | 66.67% | `Row::operator\|\|` |' '| 1 | 33.33% | `` List`1<int> `` |'
}

@test "Markdown fits in a pull request comment" {
    seq -f 't;a_rather_long_function_name_%g 1' 5000 | sharetop -n 0 --format markdown >table
    (($(wc -c <table) < 65536))
    shown=$(grep -c a_rather table)
    has "$((5000 - shown)) more rows not shown" <table
}

@test "TSV holds no formula, and text no escape" {
    lines 't;=SUM(1) 2' $'t;a\tb\033[2J 1' >folded
    ranked folded | is $'2\t\'=SUM(1)' $'1\ta b [2J'
    sharetop folded | lacks $'\033'
}

@test "on a terminal the table fits, and a name keeps its type and method" {
    needs script
    lines 't;instance void [Shop.Core] Shop.Core.Checkout.Cart::Add(class Shop.Core.Item,int32)[OptimizedTier1] 4' \
        't;java.lang.Object java.util.concurrent.ConcurrentHashMap.computeIfAbsent(java.lang.Object, int) 2' \
        't;std::vector<std::pair<int, long>, std::allocator<std::pair<int, long> > >::push_back 1' >folded
    NO_COLOR=1 on_terminal 64 'sharetop folded' | tail -n 3 | is \
        '      4  57.14%  ██████  …Checkout.Cart::Add(…)[OptimizedTier1]' \
        '      2  28.57%  ███     …ConcurrentHashMap.computeIfAbsent(…)' \
        '      1  14.29%  █▌      std::vector<…>::push_back'
    on_terminal 64 'sharetop folded' | has $'\033[1m'
}

@test "options that make no sense are refused" {
    refuses 2 3x sharetop -n 3x
    refuses 2 'only one' sharetop --total --threads
    refuses 2 'regular expression' sharetop --callers '('
    refuses 2 --tree sharetop --min-share 3
}
