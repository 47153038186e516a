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
  CHANNEL: ${{ github.ref != 'refs/heads/main' && 'nightly' || 'release' }}

jobs:
  Build:
    name: Build ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: x
            part: x
          - name: 'y'
            part: 'y'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      PART: ${{ matrix.part }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - run: mkdir out && touch out/${{ matrix.part }}

      # NOTE(ado2gha): uploads cannot share a name, so each gets a suffix after `--`; downloads in this workflow merge them
      - name: Check that the artifact's path exists
        run: test -e "out"

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.CHANNEL }}--1-${{ matrix.name }}
          path: out
          include-hidden-files: true

      - name: Work out the branch's name
        run: echo "BUILD_SOURCEBRANCHNAME=${GITHUB_REF##*/}" >> "$GITHUB_ENV"

      - name: Check that the artifact's path exists
        run: test -e "out"

      - uses: actions/upload-artifact@v7
        with:
          name: drop-${{ env.BUILD_SOURCEBRANCHNAME }}--1-${{ matrix.name }}
          path: out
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

      # NOTE(ado2gha): only the run knows whether this artifact has a suffix, so two steps look for it; unlike in Azure, neither fails if it is missing
      - uses: actions/download-artifact@v8
        with:
          pattern: release
          path: release
          merge-multiple: true

      - uses: actions/download-artifact@v8
        with:
          pattern: release--*
          path: release
          merge-multiple: true

      - uses: actions/download-artifact@v8
        with:
          pattern: drop-main
          path: drop
          merge-multiple: true

      - uses: actions/download-artifact@v8
        with:
          pattern: drop-main--*
          path: drop
          merge-multiple: true

      - run: trace release/* drop/*
