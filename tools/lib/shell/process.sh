# shellcheck shell=bash
# Watches processes by an identity that a reused pid does not share. It sets `now` and `identity`,
# and naps on the descriptor `silence`, to which nothing writes.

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
