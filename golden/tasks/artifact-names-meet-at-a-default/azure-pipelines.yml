# Converted from azure-pipelines.yml by ado2gha.
# NOTE(ado2gha): with no `pr:`, Azure builds every pull request of a GitHub repository, but none on Azure Repos
# NOTE(ado2gha): a value of `artifact` must not give two build artifacts one name; Azure would merge them, and this workflow does not
name: azure-pipelines

on:
  push:
    branches: ['**']
  pull_request:
  workflow_dispatch:
    inputs:
      artifact:
        type: string
        default: drop
      wanted:
        type: string
        default: logs
      site:
        type: choice
        options: [api, web]
        default: api

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

jobs:
  Build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - run: mkdir one two && touch one/a.txt two/b.txt

      # NOTE(ado2gha): uploads cannot share a name, so each gets a suffix after `--`; downloads in this workflow merge them
      - name: Check that the artifact's path exists
        run: test -e "one"

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ github.event_name != 'workflow_dispatch' && 'drop' || inputs.artifact }}--1
          path: one
          include-hidden-files: true

      - name: Check that the artifact's path exists
        run: test -e "two"

      - uses: actions/upload-artifact@v7
        with:
          name: drop--2
          path: two
          include-hidden-files: true

      - name: Check that the artifact's path exists
        run: test -e "one"

      - uses: actions/upload-artifact@v7
        with:
          name: logs
          path: one
          include-hidden-files: true

      - name: Check that the artifact's path exists
        run: test -e "one"

      - uses: actions/upload-artifact@v7
        with:
          name: site-${{ inputs.site || 'api' }}--1
          path: one
          include-hidden-files: true

      - name: Check that the artifact's path exists
        run: test -e "two"

      - uses: actions/upload-artifact@v7
        with:
          name: site-web--2
          path: two
          include-hidden-files: true

  Check:
    needs: Build
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - uses: actions/download-artifact@v8
        with:
          pattern: drop--*
          path: ${{ runner.temp }}/workspace/drop
          merge-multiple: true

      - run: trace $(ls ${{ runner.temp }}/workspace/drop)

      # NOTE(ado2gha): only the run knows whether this artifact has a suffix, so two steps look for it; unlike in Azure, neither fails if it is missing
      - uses: actions/download-artifact@v8
        with:
          pattern: ${{ github.event_name != 'workflow_dispatch' && 'logs' || inputs.wanted }}
          path: wanted
          merge-multiple: true

      - uses: actions/download-artifact@v8
        with:
          pattern: ${{ github.event_name != 'workflow_dispatch' && 'logs' || inputs.wanted }}--*
          path: wanted
          merge-multiple: true

      - uses: actions/download-artifact@v8
        with:
          pattern: site-web--*
          path: web
          merge-multiple: true

      - run: trace wanted/* web/*
