#!/usr/bin/env bash
# fuzz.sh SECONDS [TARGET...]: fuzzes each parser (perf, folded, map, rules) for that long, under ASan
# and UBSan. It needs clang. A failing input is left in build/fuzz.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:?usage: fuzz.sh SECONDS [TARGET...]} targets=("${@:2}") out=${FUZZ_BUILD:-build/fuzz}
((${#targets[@]} > 0)) || targets=(perf folded map rules)
sanitize='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'
make -s -j "$(nproc)" BUILD="$out" CC=clang CFLAGS="$sanitize -fsanitize=fuzzer-no-link" "$out/libfold.a"
read -ra flags <<<"$(make -s --no-print-directory base-flags) $sanitize"
clang "${flags[@]}" -fsanitize=fuzzer -Wl,--wrap=fail -o "$out/fuzzer" tests/fuzz/targets.c "$out/libfold.a" -lm

seed_corpus() {
    local file
    case $1 in
    perf)
        cp fixtures/layouts/*.txt "$2"
        for file in fixtures/captures/*.txt.gz; do
            head -c 2000 <(gzip -dc "$file") >"$2/${file##*/}"
        done
        ;;
    folded)
        cut -f 2 fixtures/classes.tsv | sed 's/.*/app;&;main 1.5/' | split -l 3 - "$2/names"
        cut -f 2 fixtures/stable-names.tsv | sed 's/.*/app;&&& 7/' | split -l 3 - "$2/stable"
        ;;
    map) cat fixtures/layouts/jit.{map,txt} >"$2/jit" ;;
    rules) cat examples/*.rules | split -l 4 - "$2/rules" ;;
    esac
}

# A refusal frees nothing, so each round is a new process that is too short to run out of memory.
for target in "${targets[@]}"; do
    mkdir -p "$out/$target"
    seed_corpus "$target" "$out/$target"
    for ((round = 1, end = SECONDS + seconds; round == 1 || SECONDS < end; round++)); do
        FUZZ_TARGET=$target ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=16 "$out/fuzzer" -seed="$round" -runs=12000 \
            -max_total_time="$seconds" -max_len=2048 -timeout=20 -rss_limit_mb=6000 -detect_leaks=0 -close_fd_mask=2 \
            -artifact_prefix="$out/$target-" "$out/$target" >"$out/$target.log" 2>&1 ||
            { grep -v '^#[0-9]' "$out/$target.log" | tail -n 40 && exit 1; }
    done
    echo "fuzz.sh: $target: no finding in $((round - 1)) rounds"
done
