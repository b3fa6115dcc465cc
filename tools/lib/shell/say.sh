# shellcheck shell=bash
# Messages on stderr, worded as the C programs word theirs. It reads `program`.

# say LEVEL TEXT. The text may quote a recording, so it must not steer a terminal or a runner.
say() {
    local text=${2//[[:cntrl:]]/ }
    text=${text//'##['/'## ['}
    if [[ ${GITHUB_ACTIONS-} == true && $1 != note ]]; then
        echo "::$1::$program: ${text//%/%25}"
    else
        echo "$program: $1: $text"
    fi >&2
}
