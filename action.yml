name: synclint
description: Finds divergent barriers in CUDA and HIP code and annotates the pull request.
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

runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action.sh"'
      # Through the environment, so that no input is read as shell code.
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BUILD_DIR: ${{ inputs.build-dir }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_PACKAGE: ${{ inputs.package }}
