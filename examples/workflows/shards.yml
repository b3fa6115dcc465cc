# Profiles the shards of a workload on several runners, and sums them. Each shard is folded where it
# ran, since its symbols are there. Replace OWNER, and ./app with your program.
name: sharded profile
on: workflow_dispatch
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: OWNER/foldutils/ci@main
        with:
          command: ./app --shard ${{ matrix.shard }}
          artifact: shard-${{ matrix.shard }}
  merge:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          repository: OWNER/foldutils
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - run: |
          make
          build/bin/stackfold --merge -o all.folded shards/*/after-*/perf.folded
          build/bin/sharetop --format markdown all.folded >> "$GITHUB_STEP_SUMMARY"
