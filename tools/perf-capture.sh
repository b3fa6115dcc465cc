#!/usr/bin/env bash
# Records a command or a running process, folds the recording, checks it, and leaves one word in
# DIR/status. See perf-capture.sh(1).
set -uo pipefail
tools=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
command_path=$PATH
PATH=$tools:$PATH
program=perf-capture.sh

# make puts each file in place of its line.
source "$tools/lib/shell/say.sh"
source "$tools/lib/shell/process.sh"
source "$tools/lib/shell/recorder.sh"
source "$tools/lib/shell/recording.sh"

usage() {
    cat <<'EOF'
Usage: perf-capture.sh run   -o DIR [OPTION]... -- COMMAND...
       perf-capture.sh start -o DIR [OPTION]... --pid PID
       perf-capture.sh stop  -o DIR
Record with perf, fold into DIR/perf.folded, check, and write one word to DIR/status.

Options:
      --timeout S        stop after S seconds, as timed-out
      --runs N           run the command N times, into DIR/run-K.folded
      --event NAME       default cycles:u, or cpu-clock without hardware counters
      --freq HZ          default 999, and less for a long DWARF recording
      --call-graph MODE  fp (default), dwarf or lbr
      --min-samples N    fewer is too-short (default 100)
      --max-lost PCT     more is samples-lost (default 5)
      --fold-timeout S   the limit for each step after recording (default 600)
      --require-managed, --max-unknown PCT, --strict    as for foldcheck

Examples:
  perf-capture.sh run -o profile -- dotnet bin/app.dll
  perf-capture.sh start -o profile --pid 4100; sleep 30; perf-capture.sh stop -o profile
EOF
}

refuse() {
    say error "$1"
    exit "${2:-2}"
}

# The first problem is the cause, and those after it are its consequences.
problem() {
    [[ $status == ok ]] || return 0
    status=$1
    say error "$1: $2"
}

finish() {
    echo "$status" >"$dir/status" || exit 1
    [[ $status == ok ]]
    exit
}

read_options() {
    local parsed whole='^[1-9][0-9]{0,8}$' number='^[0-9]{1,9}(\.[0-9]+)?$'
    parsed=$(getopt -n perf-capture.sh -o +o:h -l output:,pid:,timeout:,runs:,event:,freq:,call-graph:,min-samples: \
        -l max-lost:,fold-timeout:,require-managed,max-unknown:,strict,help -- "$@") || exit 2
    eval "set -- $parsed"
    while [[ $1 != -- ]]; do
        case $1 in
        -h | --help) usage && exit ;;
        --require-managed | --strict) limits+=("$1") && shift && continue ;;
        --pid | --runs | --freq) [[ $2 =~ $whole ]] ;;
        --min-samples) [[ $2 == 0 || $2 =~ $whole ]] ;;
        --timeout | --fold-timeout) [[ $2 =~ $number && $2 == *[1-9]* ]] ;;
        --max-lost | --max-unknown) [[ $2 =~ $number ]] && (($(hundredths "$2") <= 10000)) ;;
        esac || refuse "'$2' is no value for $1; try 'perf-capture.sh --help'"
        case $1 in
        -o | --output) dir=$2 ;;
        --max-unknown) limits+=("$1" "$2") ;;
        *) option[${1#--}]=$2 ;;
        esac
        shift 2
    done
    command=("${@:2}")
}

# shellcheck disable=SC2317 # The traps call it.
cancel() {
    trap '' HUP INT TERM
    stop_recorder 4
    [[ $action != run || -z $recorder ]] || end_command
    is_alive "$step" && kill "${step% *}" && wait_for "$step" 2
    problem command-failed "cancelled; what was recorded is in $dir, for perf-fold.sh"
    echo "$status" >"$dir/status"
    exit "$1"
}

declare -A option=([event]=cycles:u [call-graph]=fp [min-samples]=100 [max-lost]=5 [fold-timeout]=600)
action=${1-} dir='' limits=() environment=() status=ok recorder='' target='' step='' mark=$$.$RANDOM.$RANDOM
case $action in
run | start | stop) shift ;;
-h | --help) usage && exit ;;
--version) echo "perf-capture.sh (foldutils) @VERSION@" && exit ;;
*) usage >&2 && exit 2 ;;
esac
read_options "$@"
[[ -n $dir ]] || refuse "name a folder for the results with -o"
case $action,${#command[@]},${option[pid]+pid},${option[runs]+runs} in
run,[1-9]*,,* | start,0,pid, | stop,0,,) ;;
*) refuse "run takes a command and --runs, start takes --pid, and stop takes neither" ;;
esac
mkdir -p -- "$dir" && dir=$(realpath -s -- "$dir") && base=$dir/perf || exit 1
saved=()
[[ ! -f $dir/recorder ]] || mapfile -d '' saved <"$dir/recorder"
if [[ $action == stop ]]; then
    ((${#saved[@]} > 0)) || refuse "no recording was started in $dir" 1
    recorder=${saved[0]} target=${saved[1]} follower=${saved[2]} started=${saved[3]}
    read_options "${saved[@]:4}" "$@" -o "$dir"
else
    ! is_alive "${saved[0]-}" || refuse "$dir is being recorded into; stop that first" 1
    # An earlier capture must not pass for this one.
    rm -rf "$dir"/{status,recorder,container-files} "$dir"/{perf,run-[0-9]*}.{folded,exit,jit.data}
    [[ ! -f $base.data ]] || mv -f "$base.data" "$base.data.old"
fi
exec {silence}<> <(:)
trap 'cancel 129' HUP
trap 'cancel 130' INT
trap 'cancel 143' TERM

case $action in
start) start_recording "$@"; exit 0 ;;
stop) stop_recording; fold_and_check ;;
run)
    choose_recording
    choose_environment
    for ((run = 1; run <= ${option[runs]:-1}; run++)); do
        [[ -z ${option[runs]-} ]] || base=$dir/run-$run
        record_command
        fold_and_check
        [[ $status == ok ]] || break
    done
    ;;
esac
finish
