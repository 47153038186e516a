# Converted from azure-pipelines.yml by ado2gha.
# NOTE(ado2gha): a value of `package` must not give two build artifacts one name; Azure would merge them, and this workflow does not
name: azure-pipelines

on:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - run: echo "PACKAGE=$(cat NAME)" | head -n 1 >> "$GITHUB_ENV"

      - uses: actions/upload-artifact@v7
        with:
          name: logs
          path: logs
          include-hidden-files: true
          if-no-files-found: error

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.PACKAGE }}
          path: out
          include-hidden-files: true
          if-no-files-found: error
