#!/usr/bin/env bash
# Answers the usual questions about a .NET service that calls RocksDB, from a shipped capture.
# Run it after 'make'. It needs neither perf nor root.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
PATH=$PATH:$root/build/bin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp "$root/examples/dotnet.rules" .
gzip -dc "$root/fixtures/captures/dotnet.txt.gz" | stackfold --dso >app.folded

ask() {
    printf '\n# %s\n$ %s\n' "$1" "$2"
    eval "$2"
}

ask 'Can I trust this capture?' 'foldcheck app.folded'
ask 'How much is managed, native or kernel?' 'frameclass app.folded | sharetop'
ask 'What kind of native work is it?' 'frameclass --rules dotnet.rules app.folded | sharetop'
ask 'Which thread?' 'sharetop --threads -n 5 app.folded'
ask 'Which library?' 'frameclass --as library app.folded | sharetop -n 5'
ask 'How much of compaction is snappy?' \
    "frameclass --thread '^rocksdb:low$' --as library app.folded | sharetop --relative -n 3"
ask 'Who calls memmove?' 'sharetop --callers memmove -n 5 app.folded'
ask 'Which managed methods are hot, over all their JIT tiers?' \
    'frameclass --only managed --as function app.folded | sharetop -n 5'
