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
  FLAVOUR: big-cat

jobs:
  usual:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - run: trace "app_${{ env.FLAVOUR }}"

  other:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - run: trace "my_app"
