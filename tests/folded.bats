#!/usr/bin/env bats
load common

@test "every dialect is read" {
    printf '%b' '# interval: 100\n' '\n' 'app;main;parse\t12\r\n' 'app;main;parse 3\n' '{main};sum 0.25\n' '{main};sum 1.0E-5\n' \
        'process 41:"python app.py";load (app/io.py:88) 17\n' '#pool;run 40404040404' |
        stackfold --merge --strict |
        is '#pool;run 40404040404' 'app;main;parse 15' 'process 41:"python app.py";load (app/io.py:88) 17' '{main};sum 0.25001'
}

@test "whole counts stay exact" {
    lines 'a;b 9007199254740993' 'a;b 2' | stackfold --merge | is 'a;b 9007199254740995'
}

@test "a damaged line gets one warning, with a count and the first line number" {
    lines 'a;b 4' 'a;c' 'a;d -1' | ranked 2>said | is $'4\tb'
    has '2 malformed lines (first at line 2' <said
    wc -l <said | is 1
}

@test "two counts are never guessed at" {
    lines 'a;b 31 47' 'a;c 1 2' >pair
    stackfold --merge --two-counts before pair | is 'a;b 31' 'a;c 1'
    stackfold --merge --two-counts after pair | is 'a;b 47' 'a;c 2'
    lines 'a;step 2 5' 'a;b 1' | stackfold --merge --strict | is 'a;b 1' 'a;step 2 5'
}

@test "lines come in byte order, even where a count meets a name" {
    lines 'a;step 2 5' 'a;step 7' 'a;step;x 1' 'a;step 1;y 1' 'a;step! 1' 'a 3' 'a b 1' ' #x 1' '!;z 1' 'a;step 8;z 1' >mixed
    stackfold --merge mixed | diff <(sort mixed) -
}

@test "what is written is read back whole, even names of nothing but controls or marks" {
    printf 'a;b 1\n\001 2\n \357\273\277 4\n #x 8\n' | stackfold --merge | stackfold --merge --strict | total | is 15
}

@test "any number of threads gives the same sum and the same line numbers" {
    { capture dotnet | stackfold && echo cut; } >folded
    stackfold --merge -j 1 folded >one 2>said
    stackfold --merge -j 6 folded 2>said-again | cmp one -
    cmp said said-again
    has "line $(wc -l <folded)" <said
}
