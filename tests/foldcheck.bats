#!/usr/bin/env bats
# shellcheck disable=SC2016 # Remedies hold backticks.
load common

findings() { foldcheck --format json "$@" | sed -n 's/.*"id": "\([^"]*\)".*/\1/p'; }

# Stacks of 1,000 samples each, beside as many healthy ones.
beside_health() { printf '%s 1000\n' 'app;main;work' "$@"; }

@test "the split line, and the findings of a real capture" {
    capture dotnet | stackfold >folded
    foldcheck --require-managed folded | has 'managed=1621 (18.18%), native=4580 (51.36%), unknown=2716 (30.46%)'
    findings folded | has $'precompiled\nstripped-library'
    capture no-callchain | stackfold | findings | is no-call-graph
    capture dotnet-wx | stackfold | findings | has wx-mapping
}

@test "healthy captures have no findings" {
    for name in go java node cpp-dwarf; do
        capture "$name" | stackfold | foldcheck --strict | has 'No findings.'
    done
    beside_health 'app;[unknown];a;b;c;d' | foldcheck --strict
}

@test "each fault is found, and nothing else" {
    lines 'app;main;work 199' | findings | is few-samples
    beside_health 'app;[unknown];memmove' | findings | is broken-stacks
    beside_health "app$(printf ';f%.0s' {1..127})" | findings | is depth-limit
    beside_health 'app;main;[unknown] (perf.map)' | findings | is no-perf-map
    beside_health 'app;main;[unknown] (memfd:doublemapper)' | findings | is wx-mapping
    beside_health 'app;main;[unknown] (System.Linq.dll)' | findings | is precompiled
    beside_health 'app;main;[unknown] (libz.so.1)' | findings | is stripped-library
    beside_health 'app;main;[unknown] ([kernel.kallsyms])' | findings | is no-kernel-symbols
    beside_health 'app;main;[unknown]' | findings | is unmapped-code
    beside_health 'swapper;do_idle;halt' | findings | is mostly-idle
}

@test "a remedy names the switch of the runtime at hand" {
    unnamed='[unknown] (perf.map)'
    beside_health "app;[unknown] (libcoreclr.so);$unnamed" | foldcheck | has 'with `DOTNET_PerfMapEnabled=1`'
    beside_health "app;mono_jit_exec;$unnamed" | foldcheck | has 'MONO_ENV_OPTIONS=--jitmap'
    beside_health "app;JavaCalls::call_helper;$unnamed" | foldcheck | has DumpPerfMapAtExit
    beside_health "node;main;$unnamed" | foldcheck | has 'as `node --perf-basic-prof`'
    beside_health 'app;int java.lang.String.length()' | foldcheck --format markdown | has PreserveFramePointer
}

@test "limits fail the check, and --pass copies only what passes" {
    printf '# kept\napp;main;load 6\napp;main;[unknown] 4' >folded
    foldcheck --pass --min-samples 10 --max-unknown 40 < <(cat folded) 2>said | cmp folded -
    has 'unknown=4 (40.00%)' <said
    refuses 1 'only 10 samples' foldcheck --pass --min-samples 11 folded
    refuses 1 '40.00% of the leaves' foldcheck --pass --max-unknown 39.9 folded
    refuses 1 'no managed leaf samples' foldcheck --pass --require-managed folded
    run -1 foldcheck --format json --min-samples 11 folded
    has '"ok": false' <<<"$output"
}

@test "a malformed or empty profile fails" {
    refuses 1 'line 2' foldcheck --pass < <(lines 'a;b 4' 'a;c')
    refuses 1 'no positive-sample stack' foldcheck /dev/null
    refuses 1 'no positive-sample stack' foldcheck <<<'.NET;Frame 0'
}
