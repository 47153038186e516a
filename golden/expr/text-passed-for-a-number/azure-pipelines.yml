# Converted from azure-pipelines.yml by ado2gha.
# NOTE(ado2gha): Actions would round `12345678901234567890`, so parameter `account` is fixed at that
# NOTE(ado2gha): parameter `limit` decides a number in `coalesce`, so it is fixed at `10`
# NOTE(ado2gha): with no `pr:`, Azure builds every pull request of a GitHub repository, but none on Azure Repos
name: azure-pipelines

on:
  push:
    branches: ['**']
  pull_request:
  workflow_dispatch:
    inputs:
      count:
        type: string
        default: '5'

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

      - run: trace account 12345678901234567890

      - if: 9 < (github.event_name != 'workflow_dispatch' && '5' || inputs.count)
        run: trace above 9

      - if: |-
          1 == (github.event_name != 'workflow_dispatch' && '5' || inputs.count)
          || 5 == (github.event_name != 'workflow_dispatch' && '5' || inputs.count)
        run: trace 1 or 5

      - if: 0 != (github.event_name != 'workflow_dispatch' && '5' || inputs.count)
        run: trace not zero

      - if: 0 == (github.event_name != 'workflow_dispatch' && '5' || inputs.count)
        run: trace zero
