# Converted from azure-pipelines.yml by ado2gha.
# NOTE(ado2gha): with no `pr:`, Azure builds every pull request of a GitHub repository, but none on Azure Repos
name: azure-pipelines

on:
  push:
    branches: ['**']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

jobs:
  # NOTE(ado2gha): scripts read `UNSET`, which the YAML does not define; if Azure's settings do, list that under `variables` in the config
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - uses: ./.github/ado2gha

      - shell: ado2gha-run bash {0}
        run: |
          # ##vso[task.setvariable variable=unset]never
          cat <<END
          # ##vso[task.setvariable variable=printed]yes
          END

      - run: trace "$PRINTED ${UNSET-unset}"
