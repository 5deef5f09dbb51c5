name: synclint
description: Finds synchronisation faults in CUDA and HIP code and annotates the pull request.
branding:
  icon: git-merge
  color: green

inputs:
  paths:
    description: Files and folders to check, one a line. By default all of build-dir's database, or else the whole checkout.
  build-dir:
    description: The folder that holds compile_commands.json.
  baseline:
    description: A file from --write-baseline. Only new findings fail the step.
  options:
    description: Further arguments for synclint, one a line.
  sarif-file:
    description: Where to write a SARIF report for code scanning.
  package:
    description: The path or URL of synclint's tarball. By default the one released with this version of the action.
  cache:
    description: Whether to keep the download and synclint's cache between runs.
    default: "true"

runs:
  using: composite
  steps:
    # Inputs go through the environment, so that none is read as shell code.
    - id: keys
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action.sh" keys'
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BUILD_DIR: ${{ inputs.build-dir }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_PACKAGE: ${{ inputs.package }}

    - if: inputs.cache == 'true' && !inputs.package
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/synclint/download
        key: ${{ steps.keys.outputs.download }}
    - id: results
      if: inputs.cache == 'true'
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/synclint/results
        key: ${{ steps.keys.outputs.results }}-${{ github.sha }}
        restore-keys: ${{ steps.keys.outputs.results }}-

    - id: check
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action.sh" run'
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BUILD_DIR: ${{ inputs.build-dir }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_PACKAGE: ${{ inputs.package }}

    # actions/cache would save nothing after a finding, which fails the job.
    - if: always() && inputs.cache == 'true' && steps.check.outputs.downloaded
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/synclint/download
        key: ${{ steps.keys.outputs.download }}
    - if: always() && steps.results.outcome == 'success' && steps.results.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/synclint/results
        key: ${{ steps.results.outputs.cache-primary-key }}
