# Bash completion for foldutils. Options come from each command's --help, so they cannot go stale.
_foldutils() {
    local command=$1 word=$2 previous=$3 choices=''
    case ${command##*/},$previous in
    sharetop,--format) choices='text markdown json tsv classic' ;;
    foldiff,--format) choices='text markdown json tsv classic folded' ;;
    foldcheck,--format) choices='text markdown json' ;;
    *,--as) choices='class library function' ;;
    *,--only | *,--except) choices='managed native kernel unknown unnamed' ;;
    *,--weight) choices='samples period' ;;
    *,--two-counts) choices='before after' ;;
    *,--call-graph) choices='fp dwarf lbr' ;;
    esac
    case ${command##*/},$COMP_CWORD in
    perf-report.sh,1) choices='top total native compare' ;;
    perf-capture.sh,1) choices='run start stop' ;;
    esac
    if [[ $word == -* ]]; then
        choices=$("$command" --help 2>/dev/null | sed '/^Examples:/,$d' | grep -oE -- '--[a-z][a-z-]+') || true
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _foldutils stackfold frameclass sharetop foldiff foldcheck \
    perf-report.sh perf-fold.sh perf-capture.sh
