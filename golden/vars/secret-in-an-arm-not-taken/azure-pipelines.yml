# Converted from azure-pipelines.yml by ado2gha.
# NOTE(ado2gha): with no `pr:`, Azure builds every pull request of a GitHub repository, but none on Azure Repos
name: azure-pipelines

on:
  push:
    branches: ['**']
  pull_request:
  workflow_dispatch:
    inputs:
      site:
        type: choice
        options: [open, closed]
        default: open

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

env:
  OPENURL: one

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      LINK: |-
        ${{ ((inputs.site || 'open') == 'open' || secrets.CLOSEDURL == '')
          && format('see-{0}', (inputs.site || 'open') == 'open' && 'one' || vars.CLOSEDURL)
        || '' }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - name: Work out what later steps compare or paste
        env:
          GIVEN_1: ${{ vars.WORD }}
        run: printf '%s\n' "ADO2GHA_VALUE<<END_$$" "$(printf %s "${GIVEN_1}" | tr '[:lower:]' '[:upper:]')" "END_$$" >> "$GITHUB_ENV"

      - name: Work out LOUD
        env:
          GIVEN_1: ${{ secrets.WORD == '' && env.ADO2GHA_VALUE || '' }}
        run: echo "LOUD=${GIVEN_1}" >> "$GITHUB_ENV"

      - name: Work out a value from a secret
        id: masked
        env:
          GIVEN_1: ${{ secrets.WORD || vars.WORD }}
          GIVEN_2: ${{ secrets.WORD != '' }}
        run: |
          value="$(printf %s "${GIVEN_1}" | tr '[:lower:]' '[:upper:]')"
          if [ "$GIVEN_2" = true ]; then printf '%s\n' "$value" | sed '/./!d; s/%/%25/g; s/^/::add-mask::/'; fi
          printf '%s\n' "value<<END_$$" "$value" "END_$$" >> "$GITHUB_OUTPUT"

      - run: trace "$LINK." ${{ steps.masked.outputs.value }}
