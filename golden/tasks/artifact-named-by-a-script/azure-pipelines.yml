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
  ARTIFACT: drop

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
          name: ${{ env.ARTIFACT }}--1
          path: one
          include-hidden-files: true

      - name: Check that the artifact's path exists
        run: test -e "two"

      - uses: actions/upload-artifact@v7
        with:
          name: drop--2
          path: two
          include-hidden-files: true

      - run: echo "ARTIFACT=other" >> "$GITHUB_ENV"

      - name: Check that the artifact's path exists
        run: test -e "two"

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.ARTIFACT }}--3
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

      # NOTE(ado2gha): if the run has only one artifact, the action puts it in the folder itself, where Azure adds a folder of its name
      - uses: actions/download-artifact@v8
        with:
          path: all

      - name: Join the artifacts that were published in parts
        shell: bash
        run: |
          mkdir -p "all"
          cd "all"
          for part in *--[0-9]*/; do
            if [ -d "$part" ]; then mkdir -p -- "${part%%--[0-9]*}"; cp -R -- "$part." "${part%%--[0-9]*}"; rm -r -- "$part"; fi
          done

      - uses: actions/download-artifact@v8
        with:
          pattern: drop--*
          path: all/drop
          merge-multiple: true

      # NOTE(ado2gha): only the run knows whether this artifact has a suffix, so two steps look for it; unlike in Azure, neither fails if it is missing
      - uses: actions/download-artifact@v8
        with:
          pattern: other
          path: named
          merge-multiple: true

      - uses: actions/download-artifact@v8
        with:
          pattern: other--*
          path: named
          merge-multiple: true

      - run: trace $(find all named -type f | sort)
