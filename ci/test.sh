#!/usr/bin/env bash
# Installs what the tests need, and runs them.
set -euo pipefail
cd "$(dirname "$0")/.."
ci/setup.sh build test
ci/setup.sh perf || echo 'test.sh: no perf, so the tests that record will be skipped' >&2
make -s -j "$(nproc)" test
