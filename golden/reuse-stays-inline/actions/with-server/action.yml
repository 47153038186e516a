# Converted from templates/with-server.yml by ado2gha.
# NOTE(ado2gha): inputs are pasted into scripts, as the template's parameters were, so pass no outsider's text
name: with-server

description: Steps of the template templates/with-server.yml

inputs:
  name:
    description: From the template's parameter `name`
    required: true

runs:
  using: composite
  steps:
    - shell: bash {0}
      run: trace configure ${{ inputs.name }}

    - shell: bash {0}
      run: trace start ${{ inputs.name }}
