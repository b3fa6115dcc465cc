name: foldutils
description: Profiles a command with perf, and fails if a function grew against a baseline.
inputs:
  command:
    description: The bash command to profile.
    required: true
  baseline:
    description: A command to compare with. The two are run in turn.
    default: ""
  runs:
    description: Runs of each command. The default is 5 with a baseline, else 1.
    default: ""
  fail-above:
    description: Fail if a frame's share grew beyond noise, by more than this many points.
    default: "1"
  capture-options:
    description: Options for perf-capture.sh, as in "--timeout 300 --require-managed".
    default: ""
  diff-options:
    description: Options for foldiff, as in "--counts".
    default: ""
  directory:
    description: Where the profiles go.
    default: profiles
  artifact:
    description: The name under which they are uploaded; empty for no upload.
    default: profiles
outputs:
  verdict:
    description: One of ok, regression and failed.
    value: ${{ steps.profile.outputs.verdict }}
runs:
  using: composite
  steps:
    - shell: bash
      run: |
        "$GITHUB_ACTION_PATH/setup.sh" build perf allow-perf
        make -s -j "$(nproc)" -C "$GITHUB_ACTION_PATH/.."
        realpath "$GITHUB_ACTION_PATH/../build/bin" >> "$GITHUB_PATH"
    - id: profile
      shell: bash
      env:
        COMMAND: ${{ inputs.command }}
        BASELINE: ${{ inputs.baseline }}
        RUNS: ${{ inputs.runs }}
        FAIL_ABOVE: ${{ inputs.fail-above }}
        CAPTURE_OPTIONS: ${{ inputs.capture-options }}
        DIFF_OPTIONS: ${{ inputs.diff-options }}
        DIRECTORY: ${{ inputs.directory }}
      run: exec "$GITHUB_ACTION_PATH/action.sh"
    - if: always() && inputs.artifact != ''
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        # A recording can hold the program's memory and command line, so it stays on the runner.
        path: |
          ${{ inputs.directory }}/*/perf.folded
          ${{ inputs.directory }}/*/perf.log
          ${{ inputs.directory }}/*/status
