# Converted from azure-pipelines.yml by ado2gha.
# NOTE(ado2gha): with no `pr:`, Azure builds every pull request of a GitHub repository, but none on Azure Repos
name: azure-pipelines

on:
  push:
    branches: ['**']
  pull_request:
  workflow_dispatch:
    inputs:
      prefix:
        type: string
        default: drop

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
          - name: one
            os: linux
            part: a
          - name: two
            os: linux
            part: b
          - name: three
            os: mac
            part: c
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      OS: ${{ matrix.os }}
      PART: ${{ matrix.part }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - run: mkdir out && touch out/${{ matrix.part }}.txt

      # NOTE(ado2gha): uploads cannot share a name, so each gets a suffix after `--`; downloads in this workflow merge them
      - name: Check that the artifact's path exists
        run: test -e "out"

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ github.event_name != 'workflow_dispatch' && 'drop' || inputs.prefix }}-${{ matrix.os }}--1-${{ matrix.name }}
          path: out
          include-hidden-files: true

  Check:
    needs: Build
    runs-on: ubuntu-latest
    timeout-minutes: 60
    defaults:
      run:
        working-directory: s
    steps:
      - uses: actions/checkout@v7
        with:
          path: s
          fetch-depth: 0
          persist-credentials: false

      # NOTE(ado2gha): if the run has only one artifact, the action puts it in the folder itself, where Azure adds a folder of its name
      - uses: actions/download-artifact@v8
        with:
          path: ${{ github.workspace }}

      - name: Join the artifacts that were published in parts
        shell: bash
        working-directory: .
        run: |
          mkdir -p "$GITHUB_WORKSPACE"
          cd "$GITHUB_WORKSPACE"
          for part in *--[0-9]*/; do
            if [ -d "$part" ]; then mkdir -p -- "${part%%--[0-9]*}"; cp -R -- "$part." "${part%%--[0-9]*}"; rm -r -- "$part"; fi
          done

      - run: cd ${{ github.workspace }} && trace drop-*/*
