#!/usr/bin/env bash
# count.sh FILE: sums up a file of TAP results.
skipped=$(grep -c '^ok .*# skip' "$1")
echo "$(($(grep -c '^ok ' "$1") - skipped)) passed, $(grep -c '^not ok ' "$1") failed, $skipped skipped"
