# shellcheck shell=bash
# perf-capture.sh: starts and stops perf record. It reads `option`, `dir`, `base` and `command`, owns
# `record`, `environment`, `recorder`, `target` and `follower`, and reports through `problem`.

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
    [[ -v DOTNET_PerfMapEnabled || -v COMPlus_PerfMapEnabled ]] || environment+=(DOTNET_PerfMapEnabled=3)
    [[ -v PYTHONPERFSUPPORT ]] || environment+=(PYTHONPERFSUPPORT=1)
    [[ ${MONO_ENV_OPTIONS-} == *--jit[md]* ]] || environment+=("MONO_ENV_OPTIONS=${MONO_ENV_OPTIONS:+$MONO_ENV_OPTIONS }--jitmap")
    [[ ${NODE_OPTIONS-} == *-perf[-_]* ]] || environment+=("NODE_OPTIONS=${NODE_OPTIONS:+$NODE_OPTIONS }--perf-basic-prof")
    ((${#environment[@]} == 0)) || say note "setting ${environment[*]}"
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

# The shell between perf and the command keeps their exit statuses and their stderr apart, and
# undoes what perf and we add to PATH.
record_command() {
    local result=0 exit_file=$base.exit
    # shellcheck disable=SC2016
    env "${environment[@]}" "PERF_CAPTURE_ID=$mark" setsid "${record[@]}" -o "$base.data" -- \
        sh -c 'PATH=$1; shift; (exec "$@" 2>&4 4>&-); echo $? >"$0"' "$exit_file" "$command_path" "${command[@]}" \
        <&0 4>&2 2>"$base.log" {silence}>&- &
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
        [[ ! -f /proc/$pid/root$path || -e $dir/container-files$path ]] || install -D -m 644 "/proc/$pid/root$path" "$dir/container-files$path"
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
