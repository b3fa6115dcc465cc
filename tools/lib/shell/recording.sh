# shellcheck shell=bash
# perf-capture.sh: folds and checks the finished recording $base.data. It reads `option`, `limits`,
# `dir` and `target`, owns `step`, and reports through `problem`.

# Runs a step after the recording, in the background so that a signal is handled at once.
bounded() {
    timeout -k 2 "${option[fold-timeout]}" "$@" &
    identify $! && step=$identity
    wait $!
    local result=$?
    ((result != 124 && result != 137)) || problem fold-failed "$1 took over ${option[fold-timeout]} s; raise --fold-timeout"
    return "$result"
}

# Sets `samples` and `lost` (hundredths of a percent), keeps the perf maps, and adds to `fold` what
# this recording needs.
survey() {
    local list=$base.events pid count=0 more maps=()
    bounded perf script -G -F pid --show-mmap-events --show-lost-events -i "$base.data" >"$list" 2>>"$base.log"
    surveyed=$? samples=$(grep -avc PERF_RECORD "$list") lost=0
    while read -r more; do count=$((count + more)); done < <(sed -n 's/.*PERF_RECORD_LOST lost //p' "$list")
    ((count == 0)) || lost=$((count * 10000 / (count + samples)))
    # Newer kernels count losses another way, of which perf speaks only past 5%.
    more=$(hundredths "0$(sed -n 's/.* samples and lost \([0-9.]*\)%.*/\1/p' "$base.log" | tail -n 1)")
    lost=$((more > lost ? more : lost))
    while read -r pid; do
        [[ -s $dir/perf-$pid.map && -d $dir/container-files || ! -s /tmp/perf-$pid.map ]] || cp "/tmp/perf-$pid.map" "$dir"
        [[ ! -s $dir/perf-$pid.map ]] || maps+=(--perf-map "$dir/perf-$pid.map")
        # Node's switch leaves a log in the working directory.
        [[ ${environment[*]} != *NODE_OPTIONS=* ]] || mv -f isolate-0x*-"$pid"-v8.log "$dir" 2>/dev/null
    done < <(grep -av PERF_RECORD "$list" | sort -un)
    # Left alone, perf reads no map for .NET's W^X mapping, nor a container's, nor after an inject.
    if [[ -d $dir/container-files ]] || grep -aq 'memfd:doublemapper\|/jit-[0-9]*\.dump' "$list"; then
        fold+=("${maps[@]}")
    fi
    ! grep -aq '/jit-[0-9]*\.dump' "$list" || inject
    rm -f "$list"
}

inject() {
    if bounded perf inject --jit -i "$base.data" -o "$base.jit.data" 2>"$base.jit.log" && ! grep -q jitdump "$base.jit.log"; then
        recording=$base.jit.data
    else
        say warning "perf inject refused the jitdump, so only a perf map can name its code: $(head -c 300 "$base.jit.log") \
-- Some Mono builds write a version that perf cannot read; use --jitmap."
    fi
}

# With CAP_SYS_ADMIN perf joins a live container by itself, and from there cannot see our copies.
perf_can_enter() {
    is_alive "$target" && ((0x$(sed -n 's/^CapEff:\t//p' /proc/self/status) >> 21 & 1))
}

fold_and_check() {
    local recording=$base.data fold=(--dso) symfs=() surveyed samples lost
    survey
    [[ ! -d $dir/container-files ]] || perf_can_enter || symfs=(--symfs "$dir/container-files")
    if ((surveyed != 0 || samples > 0)); then
        bounded perf-fold.sh "${symfs[@]}" -o "$base.folded" "$recording" -- "${fold[@]}" ||
            problem fold-failed "$recording could not be folded"
    fi
    ((lost <= $(hundredths "${option[max-lost]}"))) ||
        problem samples-lost "perf lost $((lost / 100))% of the samples; lower --freq"
    ((samples > 0 && samples >= ${option[min-samples]})) ||
        problem too-short "$samples samples, where --min-samples asks for ${option[min-samples]}; run for longer or raise --freq"
    [[ ! -s $base.folded ]] || foldcheck "${limits[@]}" "$base.folded" >&2 || problem check-failed "foldcheck refused $base.folded"
}
