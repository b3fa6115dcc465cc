#!/usr/bin/env bash
# Checks the format, the types and the layers of all code, and the man pages and workflows.
set -euo pipefail
cd "$(dirname "$0")/.."
read -ra flags <<<"$(make -s --no-print-directory base-flags)"
mapfile -t sources < <(find tools tests examples -name '*.c' | sort)
mapfile -t headers < <(find tools tests -name '*.h' | sort)
strict=(-Werror -pedantic -Wconversion -Wshadow -Wcast-qual -Wformat=2 -Wno-format-nonliteral -Wvla -Wundef
    -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wdouble-promotion)

clang-format --dry-run --Werror "${sources[@]}" "${headers[@]}"
for compiler in gcc clang; do
    "$compiler" -fsyntax-only "${flags[@]}" "${strict[@]}" "${sources[@]}"
done
printf '%s\n' "${sources[@]}" | xargs -P "$(nproc)" -I {} clang-tidy --quiet {} -- "${flags[@]}" 2>&1 |
    { grep -v 'warnings\? generated' || true; }

if grep -n '#include "\(profile\|perf\|report\)/' tools/lib/base/* ||
    grep -n '#include "\(perf\|report\)/' tools/lib/profile/* ||
    grep -n '#include "report/' tools/lib/perf/* || grep -n '#include "perf/' tools/lib/report/*; then
    echo 'lint.sh: a layer may use only those below it' >&2
    exit 1
fi

shellcheck --check-sourced tools/*.sh tools/*.bash ci/*.sh examples/*.sh tests/*.sh tests/*.bash tests/*.bats .ci/run
mandoc -T lint -W warning man/*
if command -v actionlint >/dev/null; then
    actionlint .github/workflows/*.yml examples/workflows/*.yml
else
    echo 'lint.sh: actionlint is not installed, so the workflows were not checked' >&2
fi
