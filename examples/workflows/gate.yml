# Fails a pull request in which a function's share grew. Both sides run in turn on one runner, as
# two runners differ by more than most regressions. Replace OWNER, and the build and run commands.
name: cpu gate
on: pull_request
permissions:
  contents: read
jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
      - uses: actions/checkout@v4
        with:
          path: head
      - run: make -C base && make -C head
      - uses: OWNER/foldutils/ci@main
        with:
          baseline: base/app --benchmark
          command: head/app --benchmark
          runs: "5"
          fail-above: "1"
