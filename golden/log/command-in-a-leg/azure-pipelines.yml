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
  Build:
    name: Build ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: marked
            prepare: echo "##vso[task.setvariable variable=mark]set"
            line: none
          - name: plain
            prepare: 'true'
            line: '##vso[task.setvariable variable=mark]printed'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      PREPARE: ${{ matrix.prepare }}
      LINE: ${{ matrix.line }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - uses: ./.github/ado2gha

      - shell: ado2gha-run bash {0}
        run: ${{ matrix.prepare }}

      - shell: ado2gha-run bash {0}
        env:
          TEXT: ${{ matrix.line }}
        run: echo "$TEXT"

      - run: trace "[$MARK]"

      - if: always() && env.MARK == 'set'
        run: trace "marked ${{ env.MARK }}"
