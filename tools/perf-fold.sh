#!/usr/bin/env bash
# Folds a perf.data by running perf script over time slices side by side, or folds a .trace.zip.
set -euo pipefail
tools=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
PATH=$tools:$PATH
program=perf-fold.sh

# make puts the file in place of this line.
source "$tools/lib/shell/say.sh"

usage() {
    cat <<'EOF'
Usage: perf-fold.sh [OPTION]... INPUT [-- STACKFOLD-OPTION...]
Fold a perf.data in parallel, or the text in a perfcollect .trace.zip.

Options:
  -j, --jobs N       slices to fold side by side (default: the usable CPUs)
  -o, --output FILE  replace FILE, and only if all goes well
      --inline       resolve inlined frames, which is slow and can hang
      --symfs DIR    look for the recorded binaries under DIR
      --strict       exit 1 on any warning
  -h, --help         print this help
      --version      print the version

Examples:
  perf-fold.sh perf.data | sharetop
  perf-fold.sh -j 8 -o app.folded perf.data -- --dso
  perf-fold.sh app.trace.zip | foldcheck
EOF
}

die() {
    say error "$1"
    exit "${2:-1}"
}

read_options() {
    local parsed option
    for option; do
        [[ $option != -- ]] || break
        own+=("$option")
    done
    fold_options=("${@:${#own[@]}+2}")
    parsed=$(getopt -n perf-fold.sh -o j:o:h -l jobs:,output:,inline,symfs:,strict,help,version -- "${own[@]}") || exit 2
    eval "set -- $parsed"
    while [[ $1 != -- ]]; do
        case $1 in
        -j | --jobs) jobs=$2 && shift ;;
        -o | --output) output=$2 && shift ;;
        --inline) inline=--inline ;;
        # With --symfs alone, perf would name no kernel frame.
        --symfs) script_options+=(--symfs "$2" --kallsyms /proc/kallsyms) && shift ;;
        --strict) fold_options+=(--strict) ;;
        --version) echo "perf-fold.sh (foldutils) @VERSION@" && exit ;;
        *) usage && exit ;;
        esac
        shift
    done
    (($# == 2)) || die "name one perf.data or .trace.zip; try 'perf-fold.sh --help'" 2
    input=$2
    if [[ ! $jobs =~ ^[1-9][0-9]{0,2}$ ]] || ((jobs > 256)); then
        die "-j takes a whole number from 1 to 256, not '$jobs'" 2
    fi
    for option in "${fold_options[@]}"; do
        case $option in
        -o* | --o* | --m*) die "stackfold's $option is not for use here; to write a file, put -o before --" 2 ;;
        --str*) strict=true ;;
        # It counts from the first sample, which only the first slice would see.
        --tim*) jobs=1 ;;
        --pe*) script_options+=(--show-mmap-events -F +pid) ;;
        esac
    done
}

clean_up() {
    local running
    mapfile -t running < <(jobs -pr)
    ((${#running[@]} == 0)) || kill "${running[@]}" 2>/dev/null || true
    wait
    rm -rf "$scratch"
}

# "# time of first sample : 1507.930001" in nanoseconds; 0 if the header has none.
header_time() {
    [[ $2 =~ $'\n'"# time of $1 sample : "([0-9]+)\.([0-9]{6})$'\n' ]] || BASH_REMATCH=("" 0 0)
    echo $((10#${BASH_REMATCH[1]} * 1000000000 + 10#${BASH_REMATCH[2]} * 1000))
}

seconds() {
    printf '%d.%09d' $(($1 / 1000000000)) $(($1 % 1000000000))
}

# Prints a --time range a line, or one empty line if the file cannot be sliced. A range includes
# both ends, so each stops 1 ns short of the next. The outer ends are open, as the header's times
# are rounded.
plan_slices() {
    local header='' first last step slice from=''
    [[ ! -f $input || $jobs == 1 ]] || header=$(perf script --header-only -i "$input" 2>/dev/null) || true
    first=$(header_time first "$header") last=$(header_time last "$header")
    step=$(((last - first) / jobs))
    ((first > 0 && step > 1)) || { echo && return; }
    for ((slice = 1; slice < jobs; slice++)); do
        echo "$from,$(seconds $((first + slice * step - 1)))"
        from=$(seconds $((first + slice * step)))
    done
    echo "$from,"
}

# One stackfold reads all the slices, so that they agree on the event. The comment tells it that a
# slice in which nothing ran is no error.
fold_slices() {
    local ranges range pipe pipes=() pids=() pid
    mapfile -t ranges < <(plan_slices)
    for range in "${ranges[@]}"; do
        pipe=$scratch/slice-${#pipes[@]}
        mkfifo "$pipe"
        pipes+=("$pipe")
        {
            ((${#ranges[@]} == 1)) || echo '# slice'
            exec perf script "$inline" "${script_options[@]}" ${range:+--time "$range"} -i "$input"
        } <&0 2>"$pipe.log" >"$pipe" &
        pids+=($!)
    done
    stackfold -j "${#pipes[@]}" "${fold_options[@]}" "${pipes[@]}" >"$scratch/folded" 2>"$scratch/messages" &
    wait $! || fold_status=$?
    ((fold_status == 0)) || return 0
    for pid in "${pids[@]}"; do
        wait "$pid" || source_status=$?
    done
}

fold_zip() {
    command -v unzip >/dev/null || die "reading $input needs unzip; install it"
    local members
    members=$(unzip -Z1 "$input" 2>&1) || die "$input is a cut or damaged zip file; copy it again"
    [[ $(grep -c 'perf\.data\.txt$' <<<"$members") == 1 ]] ||
        die "$input must hold one perf.data.txt, as perfcollect's files do; 'unzip -l' shows what it holds"
    # Only perfcollect's log has perf's word on lost samples.
    { unzip -p "$input" '*perfcollect.log' 2>/dev/null | grep -a ' and lost ' || true; } >"$scratch/zip.log"
    mkfifo "$scratch/slice-0"
    unzip -p "$input" '*perf.data.txt' 2>"$scratch/unzip.log" >"$scratch/slice-0" &
    local unzip=$!
    stackfold "${fold_options[@]}" "$scratch/slice-0" >"$scratch/folded" 2>"$scratch/messages" &
    wait $! || fold_status=$?
    ((fold_status != 0)) || wait "$unzip" || source_status=$?
}

# Every slice repeats perf's messages, and a cut stream leaves perf's exit status at 0.
judge() {
    local said line
    said=$(sort -u "$scratch"/*.log | grep -av "^Warning:$\|^$\|^Check IO/CPU\|not valid for .* Ignoring" || true)
    case $said in
    *"data size field is 0"*) die "$input is incomplete: its recorder was killed; stop perf record with SIGINT, and wait for it" ;;
    *"failed to process"* | *"unexpected end of event stream"* | *"failed to read"*)
        die "$input is truncated or damaged; check the disk's room, and record or copy it again" ;;
    esac
    ((source_status == 0)) || die "reading $input failed with status $source_status${said:+: ${said:0:2000}}"
    while IFS= read -r line; do
        [[ $line != *" and lost "* ]] || line+=" Shares may be skewed; record with a lower -F or a larger -m."
        [[ -z $line ]] || say warning "perf: $line"
    done <<<"$said"
    while IFS= read -r line; do
        [[ ! $line =~ "$scratch"/slice-[0-9]+ ]] || line=${line/"${BASH_REMATCH[0]}"/"${input//[[:cntrl:]]/ }"}
        echo "$line"
    done <"$scratch/messages" | uniq >&2
    ((fold_status == 0)) || exit $((fold_status == 2 ? 2 : 1))
    [[ $strict == false || -z $said ]] || exit 1
}

own=() script_options=() jobs=$(nproc) output=- inline=--no-inline strict=false fold_status=0 source_status=0
((jobs <= 256)) || jobs=256
read_options "$@"
[[ $input == - || -r $input ]] || die "cannot read $input; name a file that perf record wrote"
scratch=$(mktemp -d)
trap clean_up EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM

magic=PERFILE2
[[ ! -f $input ]] || magic=$(head -c 8 -- "$input" | tr -d '\0')
case $magic in
PK*) fold_zip ;;
PERFILE2 | 2ELIFREP)
    command -v perf >/dev/null || die "perf is not installed; it is in linux-perf or linux-tools"
    fold_slices
    ;;
'') die "$input is empty or incomplete; check that perf record finished" ;;
*) die "$input is neither a perf.data nor a .trace.zip; the text of perf script goes to stackfold" ;;
esac
judge
stackfold --merge -o "$output" "$scratch/folded"
