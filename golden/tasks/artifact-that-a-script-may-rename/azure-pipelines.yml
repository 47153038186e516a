# Converted from azure-pipelines.yml by ado2gha.
# NOTE(ado2gha): with no `pr:`, Azure builds every pull request of a GitHub repository; that is left out here, since the pipeline deploys
name: azure-pipelines

on:
  push:
    branches: ['**']
  workflow_dispatch:

permissions:
  contents: read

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

      - if: always() && github.event_name == 'schedule'
        run: echo "ARTIFACT=nightly" >> "$GITHUB_ENV"

      - run: mkdir out && touch out/app.zip

      - name: Check that the artifact's path exists
        run: test -e "out"

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.ARTIFACT }}
          path: out
          include-hidden-files: true

  Deploy:
    needs: Build
    runs-on: ubuntu-latest
    environment: staging
    timeout-minutes: 60
    steps:
      - name: Make the workspace folder
        run: mkdir -p "$RUNNER_TEMP/workspace"

      # NOTE(ado2gha): if the run has only one artifact, the action puts it in the folder itself, where Azure adds a folder of its name
      - uses: actions/download-artifact@v8
        with:
          path: ${{ runner.temp }}/workspace

      - uses: actions/download-artifact@v8
        with:
          pattern: drop
          path: ${{ runner.temp }}/workspace/drop
          merge-multiple: true

      - run: trace $(ls ${{ runner.temp }}/workspace/drop)
