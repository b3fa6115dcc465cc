#!/usr/bin/env bash
# Records a command or a running process, folds the recording, checks it, and leaves one word in
# DIR/status. See perf-capture.sh(1).
set -uo pipefail
tools=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
command_path=$PATH
PATH=$tools:$PATH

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

# say LEVEL TEXT. The text may quote a recording, so it must not steer a terminal or a runner.
say() {
    local text=${2//[[:cntrl:]]/ }
    text=${text//'##['/'## ['}
    if [[ ${GITHUB_ACTIONS-} == true && $1 != note ]]; then
        echo "::$1::perf-capture.sh: ${text//%/%25}"
    else
        echo "perf-capture.sh: $1: $text"
    fi >&2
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

hundredths() { LC_ALL=C printf '%.0f' "${1}e2"; }

# Sets `now` in hundredths of a second. Neither this nor nap starts a process beside the target.
read_clock() {
    read -r now _ </proc/uptime
    now=$((10#${now/./}))
}

nap() { read -rt 0.05 -u "$silence" _ || true; }

# Sets `identity` to "PID START-TIME", which no later process shares; fails if the process has ended.
identify() {
    local stat fields
    { IFS= read -rd '' stat <"/proc/$1/stat"; } 2>/dev/null
    read -ra fields <<<"${stat:+${stat##*) }}"
    identity="$1 ${fields[19]-}"
    [[ ${fields[0]-Z} != Z ]]
}

is_alive() { [[ -n $1 ]] && identify "${1% *}" && [[ $identity == "$1" ]]; }

# wait_for IDENTITY SECONDS [SIGNAL]: fails if it still runs by then. The signal is repeated, as a
# process that has only just started may miss it.
wait_for() {
    read_clock
    local deadline=$((now + $(hundredths "$2")))
    while is_alive "$1"; do
        [[ -z ${3-} ]] || kill "-$3" "${1% *}" 2>/dev/null
        nap
        read_clock
        ((now < deadline)) || return 1
    done
}

stop_recorder() {
    wait_for "$recorder" "$1" INT || wait_for "$recorder" 5 KILL
}

# Ends what the command left: the recorder's process group, and all that inherited our mark.
end_command() {
    local signal files pids
    for signal in TERM $(printf '0 %.0s' {1..40}) KILL; do
        mapfile -t files < <(grep -lszxF "PERF_CAPTURE_ID=$mark" /proc/[0-9]*/environ)
        pids=("${files[@]//[^0-9]/}")
        identify "${recorder% *}" || ! kill -0 -- "-${recorder% *}" 2>/dev/null || pids+=("-${recorder% *}")
        ((${#pids[@]} > 0)) || break
        kill "-$signal" -- "${pids[@]}" 2>/dev/null
        nap
    done
}

cancel() {
    trap '' HUP INT TERM
    stop_recorder 4
    [[ $action != run || -z $recorder ]] || end_command
    is_alive "$step" && kill "${step% *}" && wait_for "$step" 2
    problem command-failed "cancelled; what was recorded is in $dir, for perf-fold.sh"
    echo "$status" >"$dir/status"
    exit "$1"
}

# Runs a step after the recording, in the background so that a signal is handled at once.
bounded() {
    timeout -k 2 "${option[fold-timeout]}" "$@" &
    identify $! && step=$identity
    wait $!
    local result=$?
    ((result != 124 && result != 137)) || problem fold-failed "$1 took over ${option[fold-timeout]} s; raise --fold-timeout"
    return "$result"
}

# Without counters perf may fail, record nothing, or take another event in silence.
can_record() {
    # shellcheck disable=SC2016
    timeout 20 perf record --no-bpf-event -B -N -k 1 -e "$1" --call-graph "${option[call-graph]}" -o "$dir/probe.data" \
        -- sh -c 'i=0; while [ $i -lt 5000 ]; do i=$((i + 1)); done' </dev/null >"$dir/probe.log" 2>&1 &&
        [[ $1 != cycles* || $(perf script -F event -i "$dir/probe.data" 2>&1) == *cycles*:* ]]
}

choose_recording() {
    local events=("${option[event]}") event length
    [[ ${events[0]} != cycles* ]] || events+=(cpu-clock cpu-clock:u)
    for event in "${events[@]}" ''; do
        [[ -z $event ]] || ! can_record "$event" || break
    done
    [[ -n $event ]] || problem recorder-died "perf cannot record here: $(head -c 400 "$dir/probe.log") \
-- Install perf for this kernel (linux-perf, or linux-tools-$(uname -r)), set 'sudo sysctl kernel.perf_event_paranoid=1', \
and give a container --cap-add PERFMON."
    rm -f "$dir"/probe.{data,data.old,log}
    [[ $status == ok ]] || finish
    [[ $event == "${events[0]}" ]] || say note "no hardware counters here, so the event is $event"
    # A DWARF sample carries 8 kB of stack; 60,000 of them are half a gigabyte.
    if [[ ${option[call-graph]} == dwarf* && -z ${option[freq]-} ]]; then
        length=$(hundredths "${option[timeout]:-$([[ $action == run ]] && echo 120 || echo 600)}")
        ((length <= 6000)) || option[freq]=$((length > 120000 ? 49 : 6000000 / length - 1))
        [[ -z ${option[freq]-} ]] || say note "sampling at ${option[freq]} Hz to keep a DWARF recording small; --freq overrides"
    fi
    # A jitdump needs the clock that -k 1 selects.
    record=(perf record --no-bpf-event -k 1 -e "$event" -F "${option[freq]:-999}" --call-graph "${option[call-graph]}")
}

# Sets the switches that make runtimes name their frames. A user's own setting wins.
choose_environment() {
    environment=()
    [[ -v DOTNET_PerfMapEnabled || -v COMPlus_PerfMapEnabled ]] || environment+=(DOTNET_PerfMapEnabled=3)
    [[ -v PYTHONPERFSUPPORT ]] || environment+=(PYTHONPERFSUPPORT=1)
    [[ ${MONO_ENV_OPTIONS-} == *--jit[md]* ]] || environment+=("MONO_ENV_OPTIONS=${MONO_ENV_OPTIONS:+$MONO_ENV_OPTIONS }--jitmap")
    [[ ${NODE_OPTIONS-} == *-perf[-_]* ]] || environment+=("NODE_OPTIONS=${NODE_OPTIONS:+$NODE_OPTIONS }--perf-basic-prof")
    ((${#environment[@]} == 0)) || say note "setting ${environment[*]}"
}

# The shell between perf and the command keeps their exit statuses, and their stderr, apart.
record_command() {
    local result=0 exit_file=$base.exit
    # shellcheck disable=SC2016
    env "${environment[@]}" "PERF_CAPTURE_ID=$mark" "PATH=$command_path" setsid "${record[@]}" -o "$base.data" \
        -- sh -c '(exec "$@" 2>&4 4>&-); echo $? >"$0"' "$exit_file" "${command[@]}" <&0 4>&2 2>"$base.log" {silence}>&- &
    identify $!
    recorder=$identity
    wait_for "$recorder" "${option[timeout]:-999999999}" || problem timed-out "the command ran for over ${option[timeout]} s"
    stop_recorder "${option[fold-timeout]}"
    wait "${recorder% *}" || result=$?
    end_command
    [[ ! -s $exit_file || $(<"$exit_file") == 0 ]] || problem command-failed "the command exited with $(<"$exit_file")"
    [[ -s $exit_file && $result == 0 ]] || problem recorder-died "perf ended early, with status $result: $(tail -c 400 "$base.log")"
    rm -f "$exit_file"
    recorder=''
}

# A container's files go with it, so copy its code and say where its perf map is. Fails for a
# process that shares our files.
save_container() {
    local pid=${target% *} path
    is_alive "$target" && [[ ! /proc/$pid/ns/mnt -ef /proc/self/ns/mnt || ! /proc/$pid/ns/pid -ef /proc/self/ns/pid ]] || return
    inner_map=/proc/$pid/root/tmp/perf-$(sed -n 's/^NSpid:.*\t//p' "/proc/$pid/status").map
    sed -n 's/^[^ ]* ..x[^/]*\//\//p' "/proc/$pid/maps" | sort -u | while IFS= read -r path; do
        [[ ! -f /proc/$pid/root$path || -e $dir/symfs$path ]] || install -D -m 644 "/proc/$pid/root$path" "$dir/symfs$path"
    done
    return 0
}

start_recording() {
    identify "${option[pid]}" || refuse "there is no process ${option[pid]}" 1
    target=$identity
    choose_recording
    setsid "${record[@]}" -o "$base.data" -p "${option[pid]}" ${option[timeout]:+-- sleep "${option[timeout]}"} \
        >"$base.log" 2>&1 3>&- {silence}>&- &
    identify $!
    recorder=$identity follower='' started=$EPOCHSECONDS
    if save_container; then
        setsid tail -s 0.1 -c +1 -F --pid "${recorder% *}" "$inner_map" >"$dir/perf-${option[pid]}.map" 2>/dev/null 3>&- {silence}>&- &
        identify $! && follower=$identity
    fi
    printf '%s\0' "$recorder" "$target" "$follower" "$started" "$@" >"$dir/recorder"
    while [[ ! -s $base.data ]] && ((EPOCHSECONDS < started + 20)) && is_alive "$recorder"; do nap; done
    ! wait_for "$recorder" 0.2 || problem recorder-died "perf could not attach: $(tail -c 400 "$base.log")"
    [[ $status == ok ]] || finish
}

stop_recording() {
    if is_alive "$recorder"; then
        :
    elif [[ -n ${option[timeout]-} ]] && (((EPOCHSECONDS - started + 1) * 100 > $(hundredths "${option[timeout]}"))); then
        problem timed-out "the recording reached its ${option[timeout]} s before it was stopped"
    elif is_alive "$target" || ! grep -q 'Captured and wrote' "$base.log"; then
        problem recorder-died "perf ended before it was stopped: $(tail -c 400 "$base.log")"
    else
        say note "process ${target% *} ended first; the recording runs to its end"
    fi
    stop_recorder "${option[fold-timeout]}"
    wait_for "$follower" 5 || wait_for "$follower" 5 KILL
    ! save_container || [[ ! -f $inner_map ]] || cat "$inner_map" >"$dir/perf-${target% *}.map"
    [[ -s $dir/perf-${target% *}.map ]] || rm -f "$dir/perf-${target% *}.map"
    rm -f "$dir/recorder"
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
        [[ -s $dir/perf-$pid.map && -d $dir/symfs || ! -s /tmp/perf-$pid.map ]] || cp "/tmp/perf-$pid.map" "$dir"
        [[ ! -s $dir/perf-$pid.map ]] || maps+=(--perf-map "$dir/perf-$pid.map")
    done < <(grep -av PERF_RECORD "$list" | sort -un)
    # Left alone, perf reads no map for .NET's W^X mapping, nor a container's, nor after an inject.
    if [[ -d $dir/symfs ]] || grep -aq 'memfd:doublemapper\|/jit-[0-9]*\.dump' "$list"; then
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

fold_and_check() {
    local recording=$base.data fold=(--dso) symfs=() surveyed samples lost
    survey
    [[ ! -d $dir/symfs ]] || is_alive "$target" || symfs=(--symfs "$dir/symfs")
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

declare -A option=([event]=cycles:u [call-graph]=fp [min-samples]=100 [max-lost]=5 [fold-timeout]=600)
action=${1-} dir='' limits=() status=ok recorder='' target='' step='' mark=$$.$RANDOM.$RANDOM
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
    rm -rf "$dir"/{status,recorder,symfs} "$dir"/{perf,run-[0-9]*}.{folded,data,log,exit,jit.data,jit.log}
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
