# Converted from azure-pipelines.yml by ado2gha.
# NOTE(ado2gha): with no `pr:`, Azure builds every pull request of a GitHub repository, but none on Azure Repos
name: azure-pipelines

on:
  push:
    branches: ['**']
  pull_request:
  workflow_dispatch:
    inputs:
      pattern:
        type: string
        default: app-{0}
      tagged:
        type: string
        default: $(flavour)-{0}
      title:
        type: string
        default: App
      folder:
        type: string
        default: out-$(flavour)
      pair:
        type: choice
        options: ['one,$(flavour)', 'two,2']
        default: one,$(flavour)

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

env:
  FLAVOUR: Big-{Cat}

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - env:
          PARAM_PATTERN: ${{ format(github.event_name != 'workflow_dispatch' && 'app-{0}' || inputs.pattern, 'Big-{Cat}') }}
        run: trace "$PARAM_PATTERN"

      - env:
          PARAM_TAGGED: ${{ format(github.event_name != 'workflow_dispatch' && '$(flavour)-{0}' || inputs.tagged, 'x') }}
          CHOSEN_BY_TAGGED: ${{ (github.event_name != 'workflow_dispatch' && '$(flavour)-{0}' || inputs.tagged) == '$(flavour)-{0}' && 'Big-{Cat}-x' || '${PARAM_TAGGED}' }}
        run: trace "${{ env.CHOSEN_BY_TAGGED }}"

      - name: Work out what later steps compare or paste
        env:
          GIVEN_1: ${{ github.event_name != 'workflow_dispatch' && 'App' || inputs.title }}
        run: |
          text1="$(printf %s "${GIVEN_1}-\$(Flavour)" | tr '[:upper:]' '[:lower:]')"
          text2=${text1//"\$(flavour)"/"Big-{Cat}"}
          echo "ADO2GHA_VALUE=${text2}" >> "$GITHUB_ENV"

      - run: trace "${{ env.ADO2GHA_VALUE }}"

      - name: Work out what later steps compare or paste
        env:
          GIVEN_1: ${{ github.event_name != 'workflow_dispatch' && 'out-$(flavour)' || inputs.folder }}
        run: |
          text1=${GIVEN_1//"-"/"_"}
          echo "ADO2GHA_VALUE_2=${text1}" >> "$GITHUB_ENV"

      - env:
          CHOSEN_BY_FOLDER: ${{ (github.event_name != 'workflow_dispatch' && 'out-$(flavour)' || inputs.folder) == 'out-$(flavour)' && 'out_Big-{Cat}' || '${ADO2GHA_VALUE_2}' }}
        run: trace "${{ env.CHOSEN_BY_FOLDER }}"

      - name: Work out what later steps compare or paste
        env:
          GIVEN_1: ${{ github.event_name != 'workflow_dispatch' && 'App' || inputs.title }}
        run: |
          text1=${GIVEN_1//"App"/"\$(flavour)"}
          text2=${text1//"\$(flavour)"/"Big-{Cat}"}
          echo "ADO2GHA_VALUE_3=${text2}" >> "$GITHUB_ENV"

      - run: trace "${{ env.ADO2GHA_VALUE_3 }}"

      - run: trace "${{ (inputs.pair || 'one,$(flavour)') != 'one,$(flavour)' && '2' || env.FLAVOUR }}"
