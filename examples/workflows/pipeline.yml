# The plain pipeline, with its table in the step summary. Replace OWNER, and ./app with your program.
name: profile
on: workflow_dispatch
permissions:
  contents: read
defaults:
  run:
    # Naming the shell turns pipefail on; without it a failed 'perf script' would pass.
    shell: bash
jobs:
  profile:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: OWNER/foldutils
          path: foldutils
      - name: Set up foldutils and perf
        run: |
          foldutils/ci/setup.sh build perf allow-perf
          make -C foldutils
          echo "$PWD/foldutils/build/bin" >> "$GITHUB_PATH"
      - name: Profile
        run: |
          perf record -e cpu-clock -g ./app
          # Without -i, perf reads stdin whenever that is a pipe.
          perf script -i perf.data | stackfold | foldcheck --pass --min-samples 1000 |
            sharetop -n 30 --format markdown >> "$GITHUB_STEP_SUMMARY"
