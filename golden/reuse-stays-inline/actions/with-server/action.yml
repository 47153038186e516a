# Converted from templates/with-server.yml by ado2gha.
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
