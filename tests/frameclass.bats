#!/usr/bin/env bats
load common

LOAD='io 1;main;load;copy 3' UNNAMED='io 2;main;[unknown] (libz.so) 2' DRAW='ui;main;JS:*draw a.js:1:1 5'
mixed() { lines "$LOAD" "$UNNAMED" "$DRAW"; }

@test "the class of each kind of name" {
    awk -F '\t' '{ print NR ";" $2 " 1" }' "$FIXTURES/classes.tsv" | frameclass |
        diff <(awk -F '\t' '{ print NR ";" $1 " 1" }' "$FIXTURES/classes.tsv" | sort) -
}

@test "what the kernel calls is kernel, and neighbours merge" {
    lines 'app;main;read;entry_SYSCALL_64;vfs_read;[unknown] 1' | frameclass | is 'app;native;kernel 1'
    lines 'main;JS:*f a.js:1:1 1' | frameclass --no-thread | is 'native;managed 1'
}

@test "names find the managed frames that libraries do, on real captures" {
    for name in dotnet java node go; do
        capture "$name" | stackfold | frameclass --only managed >by-name
        capture "$name" | stackfold --dso | frameclass --only managed >by-library
        diff <(ranked by-name) <(ranked by-library)
    done
}

@test "stable names join what varies, keep overloads apart, and are stable themselves" {
    awk -F '\t' '{ print NR ";" $2 " 1"; print NR ";" $3 " 1" }' "$FIXTURES/stable-names.tsv" | frameclass --as function >stable
    grep ' 2$' stable | cut -d ';' -f 1 | sort -n | diff <(grep -n ^same "$FIXTURES/stable-names.tsv" | cut -d : -f 1) -
    frameclass --as function stable | diff stable -
}

@test "libraries need --dso" {
    capture dotnet | stackfold --dso | frameclass --strict --as library | ranked | has $'1271\tlibsnappy.so.1.1.9'
    refuses 1 --dso frameclass --strict --as library < <(mixed)
}

@test "selection keeps names, and sets the rest aside" {
    mixed | frameclass --only native | is '[filtered] 5' "$LOAD" "$UNNAMED"
    mixed | frameclass --only unnamed --drop | is "$UNNAMED"
    mixed | frameclass --except native,kernel | is '[filtered] 5' "$DRAW"
    mixed | frameclass --thread '^io' | frameclass --focus '^load$' | is '[filtered] 7' "$LOAD"
    mixed | frameclass --ignore load --ignore draw | is '[filtered] 8' "$UNNAMED"
}

@test "hiding charges the caller" {
    mixed | frameclass --hide '^copy' | is 'io 1;main;load 3' "$UNNAMED" "$DRAW"
    mixed | frameclass --hide . --merge-threads | is 'io N 5' 'ui 5'
}

@test "a selection that misses says so" {
    refuses 1 'matches no thread' frameclass --strict --thread absent < <(mixed)
    refuses 1 'matches no frame' frameclass --strict --focus absent < <(mixed)
    refuses 2 "no class 'nativ'" frameclass --only nativ
}

@test "the first rule wins, whatever its kind" {
    lines '# ours' 'copying name ^copy$' 'drawing thread ^ui$' 'zip library ^libz' 'late name draw' >own.rules
    mixed | frameclass --rules own.rules 2>/dev/null | is 'io 1;native;copying 3' 'io 2;native;zip 2' 'ui;drawing 5'
    mixed | frameclass --only copying --rules own.rules 2>/dev/null | is '[filtered] 7' "$LOAD"
}

@test "a bad rule is refused with its file and line" {
    for rule in 'gc symbol x' 'gc name' 'gc name (' 'a;b name x' 'unnamed name x' 'gc name \d+' \
        'gc name a++++++++++++++++++++++++++++++' 'gc name ((a{200}){200}){200}'; do
        lines '' "$rule" >own.rules
        refuses 1 own.rules:2 frameclass --rules own.rules
    done
}

@test "the example rules split real captures" {
    capture dotnet | stackfold --dso | frameclass --strict --rules "$ROOT/examples/dotnet.rules" | ranked | has $'418\tmemory-copy'
    capture java | stackfold --dso | frameclass --strict --rules "$ROOT/examples/jvm.rules" | ranked | has $'213\tjit-compiler'
}
