name: locklint
description: Reports misused mutexes and distributed locks in Go code.
branding:
  icon: lock
  color: blue

inputs:
  packages:
    description: Package patterns, separated by white space.
    default: ./...
  working-directory:
    description: The directory to run in.
    default: .
  baseline:
    description: A file from -write-baseline. Only findings that are not in it fail the job.
    default: ""
  enable:
    description: Run only these comma-separated rules.
    default: ""
  disable:
    description: Do not run these comma-separated rules.
    default: ""
  tags:
    description: Comma-separated build tags.
    default: ""
  sarif-file:
    description: Write SARIF to this file in place of annotations.
    default: ""

runs:
  using: composite
  steps:
    # Inputs reach the script only as environment variables, so they stay data.
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PACKAGES: ${{ inputs.packages }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_ENABLE: ${{ inputs.enable }}
        INPUT_DISABLE: ${{ inputs.disable }}
        INPUT_TAGS: ${{ inputs.tags }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: bash "$GITHUB_ACTION_PATH/action.sh"
