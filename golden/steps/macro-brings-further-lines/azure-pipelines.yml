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

env:
  LINES: |
    first
    false
    trace last

jobs:
  build:
    name: build ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: only
            commands: before; false; trace after
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      COMMANDS: ${{ matrix.commands }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - shell: bash {0}
        run: trace ${{ env.LINES }}

      - shell: bash {0}
        run: trace ${{ matrix.commands }}
