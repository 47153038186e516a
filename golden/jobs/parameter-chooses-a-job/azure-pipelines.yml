# Converted from azure-pipelines.yml by ado2gha.
# NOTE(ado2gha): parameter `after` decides what a job or stage waits for, so it is fixed at `lint`
# NOTE(ado2gha): parameter `tested` decides which job or stage a condition tests, so it is fixed at `lint`
# NOTE(ado2gha): parameter `output` decides which job or output an expression reads, so it is fixed at `a`
# NOTE(ado2gha): with no `pr:`, Azure builds every pull request of a GitHub repository, but none on Azure Repos
name: azure-pipelines

on:
  push:
    branches: ['**']
  pull_request:
  workflow_dispatch:
    inputs:
      suffix:
        type: string
        default: one
      mode:
        type: string
        default: quick

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

jobs:
  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - run: trace lint

  build_one:
    name: build_${{ github.event_name != 'workflow_dispatch' && 'one' || inputs.suffix }}
    needs: lint
    runs-on: ubuntu-latest
    timeout-minutes: 60
    outputs:
      s-a: ${{ steps.s.outputs.a }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - id: s
        shell: bash {0}
        run: |
          echo "a=first" >> "$GITHUB_OUTPUT"
          echo "b=second" >> "$GITHUB_OUTPUT"

  full:
    needs: build_one
    if: |-
      always()
      && needs.build_one.result == 'success'
      && (github.event_name != 'workflow_dispatch' && 'quick' || inputs.mode) == 'full'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      GOT: ${{ needs.build_one.result != 'skipped' && needs.build_one.outputs.s-a || '' }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - run: trace full ${{ env.GOT }}

  report_a:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - run: 'true'
