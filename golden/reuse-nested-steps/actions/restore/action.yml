# Converted from templates/restore.yml by ado2gha.
name: restore

description: Steps of the template templates/restore.yml

inputs:
  folder:
    description: From the template's parameter `folder`
    required: true

runs:
  using: composite
  steps:
    - name: Restore
      shell: bash {0}
      run: |
        false
        trace restore ${{ inputs.folder }}
        echo "RESTORED=${{ inputs.folder }}/packages" >> "$GITHUB_ENV"
