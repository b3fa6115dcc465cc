#!/usr/bin/env bats
load common

# sample THREAD TIME PERIOD EVENT FRAME...
sample() {
    printf '%s  4100/4101  %12s: %10s %s: \n' "${@:1:4}"
    printf '\t    7f3a10400010 %s\n' "${@:5}"
    echo
}

@test "real captures agree with perf report, leaf for leaf" {
    for name in dotnet default no-callchain two-events java node go; do
        capture "$name" | stackfold | leaves | diff <(tr ';' : <"$FIXTURES/captures/$name.leaves.tsv" | sort) -
    done
    capture mono | stackfold | total | is 527
    capture cpp-dwarf | stackfold | total | is 553
}

@test "source lines, registers and side-band records change nothing" {
    capture default | stackfold >plain
    for name in srcline iregs sideband; do
        capture "$name" | stackfold --strict | diff plain -
    done
}

@test "layouts of other perf versions and hardware" {
    for file in "$FIXTURES"/layouts/*.txt; do
        stackfold --strict "$file" | diff "${file%txt}folded" -
    done
}

@test "a thread keeps its whole name, whatever it looks like" {
    sed 's/\t */\x01/; s/\t/ /; s/\x01$/&[unnamed]/; s/;/:/; s/\x01/\t/' "$FIXTURES/captures/thread-names.threads.tsv" | sort >want
    capture thread-names | stackfold --strict | ranked --threads | sort | diff want -
}

@test "the result is sorted, and the same for any number of threads" {
    capture dotnet >text
    stackfold -j 1 text >one
    sort -c one
    for jobs in 2 5 16; do
        stackfold -j "$jobs" text | cmp one -
    done
    stackfold -j 3 text text text | total | is $((3 * 8917))
}

@test "the root can have ids, or be left out" {
    sample app 1.000000 1 cpu-clock 'f+0x1 (/app)' >text
    stackfold --pid text | is 'app-4100;f 1'
    stackfold --tid text | is 'app-4100/4101;f 1'
    stackfold --no-thread text | is 'f 1'
    refuses 2 "perf script --pid 123" stackfold --pid 123
}

@test "libraries, marks and addresses" {
    sample app 1.000000 1 cpu-clock 'vfs_read+0x1 ([kernel.kallsyms])' 'a;b+0x1 (/tmp/perf-4100.map)' '[unknown] (/lib/libz.so.1)' >text
    stackfold --dso text | is 'app;[unknown] (libz.so.1);a:b (in perf.map);vfs_read (in [kernel.kallsyms]) 1'
    stackfold --all --addrs text | is 'app;[unknown] <7f3a10400010> (libz.so.1);a:b_[j];vfs_read_[k] 1'
}

@test "digits that only look like an offset stay in the name" {
    for i in 1 2 1; do
        sample app 1.000000 1 cpu-clock "[unknown] (/lib/a+0x$i.so)" "f+0x${i}z (/app)" "main+0x$i (/app)"
    done | stackfold | is 'app;main;f+0x1z;[unknown] (a+0x1.so) 2' 'app;main;f+0x2z;[unknown] (a+0x2.so) 1'
}

@test "more distinct frame lines than the cache of them holds" {
    awk 'BEGIN { for (i = 0; i < 16000; i++)
        printf "app  4101  1.000000: cpu-clock: \n\t%16x f+0x1 (/%01000d/app)\n\t%16x main+0x1 (/app)\n\n", i, i, 7 }' |
        stackfold --strict | is 'app;main;f 16000'
}

@test "events are never added: CPU time is kept, and the others are named" {
    { sample app 1.000000 1 page-faults 'f+0x1 (/app)'; sample app 1.100000 1 page-faults 'f+0x1 (/app)'
      sample app 1.200000 1 cycles:u 'g+0x1 (/app)'; } >text
    stackfold text 2>said | is 'app;g 1'
    has page-faults <said
    stackfold --event page-faults text | is 'app;f 2'
    stackfold --event cycles --strict text | is 'app;g 1'
    refuses 1 page-faults stackfold --event branches text
}

@test "uneven periods get a warning, and can be used as weights" {
    { sample app 1.000000 100 cycles 'f+0x1 (/app)'; sample app 1.100000 900 cycles 'g+0x1 (/app)'; } >text
    refuses 1 '40.0 points' stackfold --strict text
    stackfold --strict --weight period text | is 'app;f 100' 'app;g 900'
}

@test "--time includes its start and not its end, and -v accounts for the rest" {
    for second in 5 6 7 8; do sample app $second.000000 1 cpu-clock "at$second+0x1 (/app)"; done >text
    stackfold -v --time 1,3 text 2>said | is 'app;at6 1' 'app;at7 1'
    has '4 samples read: 2 counted, 0 of other events, 2 outside --time, 0 damaged' <said
    stackfold --time 3, text | is 'app;at8 1'
    refuses 1 'no sample falls inside' stackfold --time 9, text
}

@test "--perf-map takes the narrowest entry, then the newest, and sees through W^X" {
    stackfold --strict --perf-map "$FIXTURES/layouts/jit.map" "$FIXTURES/layouts/jit.txt" | is 'app;new outer;narrow;behind_wx 1'
}

@test "--perf-map names a real W^X capture" {
    gzip -dc "$FIXTURES/captures/perf-10908.map.gz" >perf-10908.map
    capture dotnet-wx | stackfold --perf-map perf-10908.map | leaves >got
    grep '::.*)\[' "$FIXTURES/captures/dotnet-wx.leaves.tsv" | sort -rn | sed -n 1,10p | sort | comm -12 - got | wc -l | is 10
    capture dotnet-wx | grep -v PERF_RECORD >bare
    refuses 1 --show-mmap-events stackfold --strict --perf-map perf-10908.map bare
}

@test "--flamegraph has that script's names and weights, and hints for its other flags" {
    sample 'my app' 1.000000 250 cycles 'ns::f(int)+0x1 (/app)' '[unknown] (/lib/libz.so.1)' >text
    stackfold --flamegraph text | is 'my_app;[libz.so.1];ns::f 250'
    sample app 1.000000 1 cycles ' (/lib/libc.so.6)' 'main+0x1 (/app)' | stackfold --flamegraph | is 'app;main;  1'
    refuses 2 'perf script --inline' stackfold --flamegraph --inline text
    refuses 2 'srcline' stackfold --flamegraph --context text
}

@test "-o replaces a file only if all goes well" {
    echo old >out
    refuses 1 empty stackfold -o out /dev/null
    is old <out
    capture default | stackfold -o out
    total <out | is 476
    echo out* | is out
}
