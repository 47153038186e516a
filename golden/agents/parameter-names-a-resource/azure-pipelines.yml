# Converted from azure-pipelines.yml by ado2gha.
# NOTE(ado2gha): parameter `private` decides which container is used, so it is fixed at `tools`
# NOTE(ado2gha): parameter `pool` decides which of the config's pools is used, so it is fixed at `farm`
# NOTE(ado2gha): parameter `known` decides which variable group is read, so it is fixed at `dev`
# NOTE(ado2gha): with no `pr:`, Azure builds every pull request of a GitHub repository; that is left out here, since the pipeline deploys
# NOTE(ado2gha): image `node` is not pinned to a version, so whatever is pushed to it runs here
name: azure-pipelines

on:
  push:
    branches: ['**']
  workflow_dispatch:
    inputs:
      container:
        type: string
        default: node
      unknown:
        type: string
        default: dev
      environment:
        type: string
        default: dev

permissions:
  contents: read

defaults:
  run:
    # Without -e, only a script's last command can fail it, as in the pipeline.
    shell: bash {0}

jobs:
  # NOTE(ado2gha): only the run knows this container, and it is taken for an image even if it is `tools`
  alias:
    runs-on: ubuntu-latest
    container:
      image: |-
        ${{ (github.event_name != 'workflow_dispatch' && 'node' || inputs.container) == 'node' && 'node:20'
        || github.event_name != 'workflow_dispatch' && 'node'
        || inputs.container }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - name: Let git work in the container
        run: if command -v git > /dev/null; then git config --global --add safe.directory '*'; fi

      - run: node -v

  alias_with_credentials:
    runs-on: ubuntu-latest
    container:
      image: acme.azurecr.io/tools:1
      credentials:
        username: ${{ secrets.REGISTRY_USERNAME }}
        password: ${{ secrets.REGISTRY_PASSWORD }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - name: Let git work in the container
        run: if command -v git > /dev/null; then git config --global --add safe.directory '*'; fi

      - run: make

  pool:
    runs-on: [self-hosted, farm]
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - run: make

  known_group:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - run: deploy ${{ secrets.DEV_PASSWORD }}

  # NOTE(ado2gha): parameter `unknown` decides which variable group is read in Azure; here that is the same whatever its value
  unknown_group:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - env:
          VALUE_OF_HOST: ${{ secrets.HOST || vars.HOST || '$(host)' }}
        run: deploy ${{ env.VALUE_OF_HOST }}

  image_that_is_no_alias:
    runs-on: ubuntu-latest
    container:
      image: node
      env:
        CI: 'true'
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - name: Let git work in the container
        run: if command -v git > /dev/null; then git config --global --add safe.directory '*'; fi

      - run: node -v

  group_of_the_environment:
    runs-on: ubuntu-latest
    environment: ${{ github.event_name != 'workflow_dispatch' && 'dev' || inputs.environment }}
    timeout-minutes: 60
    steps:
      - env:
          VALUE_OF_HOST: ${{ secrets.HOST || vars.HOST || '$(host)' }}
        run: deploy ${{ env.VALUE_OF_HOST }}
