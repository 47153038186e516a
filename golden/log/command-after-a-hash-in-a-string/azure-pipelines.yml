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
          bash <<'END'
          # echo "##vso[task.setvariable variable=token;isSecret=true]old"
          END

      - run: trace "$PRINTED ${UNSET-unset}"

      - run: test "${{ secrets.TOKEN || vars.TOKEN }}" = kept-outside && trace token kept
