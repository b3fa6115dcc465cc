name: ci
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: ci/setup.sh perf allow-perf
      - run: bash .ci/run
  action:
    strategy:
      matrix:
        runner: [ubuntu-latest, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: cc -O1 -fno-omit-frame-pointer -o shop examples/shop.c
      - uses: ./ci
        with:
          baseline: ./shop
          command: ./shop
          fail-above: "5"
          artifact: profiles-${{ matrix.runner }}
