# The action's first path. It is analyze/action.yml, which it cannot call at its own ref.
name: stackproof analyze
description: Check a folder of profiles against an expectation file
inputs:
  expected_json:
    description: The expectation file
    default: expected.json
  pprof_path:
    description: The folder of profiles, in any format that stackproof reads
    default: pprof/
  strict:
    description: Whether warnings about the expectation are failures
    default: "false"
outputs:
  report:
    description: The path of the HTML report, for upload-artifact. On bad input, that page has the error
    value: ${{ steps.analyze.outputs.report }}
runs:
  using: composite
  steps:
    - id: install
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: '"$GITHUB_ACTION_PATH/../../scripts/install_analyzer"'
    - id: analyze
      shell: bash
      env:
        STACKPROOF: ${{ steps.install.outputs.program }}
        EXPECTED_JSON: ${{ inputs.expected_json }}
        PPROF_PATH: ${{ inputs.pprof_path }}
        STRICT: ${{ inputs.strict }}
        PYTHON: ${{ runner.os == 'Windows' && 'python' || 'python3' }}
        PYTHONUTF8: "1"
      run: '"$PYTHON" "$GITHUB_ACTION_PATH/../../scripts/analyze.py"'
