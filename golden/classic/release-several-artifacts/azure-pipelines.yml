# Converted from azure-pipelines.json by ado2gha.
# NOTE(ado2gha): a filter of the trigger for `site` asks for build tags, which runs do not have in Actions, so it no longer starts this workflow
# NOTE(ado2gha): the pull request trigger has no counterpart, and no longer starts this workflow
# NOTE(ado2gha): `workflow_run` needs a workflow of this repository named `Site CI`, and runs this file as it is on the default branch, with secrets, so what a step writes to `GITHUB_ENV` or `GITHUB_PATH` must not come from an untrusted run
name: Widget release

run-name: Release-${{ github.run_number }}

on:
  workflow_run:
    workflows: [Site CI]
    types: [completed]
    branches: [main]
  schedule:
    # 00:30 Tokyo Standard Time
    - cron: 30 15 * * 0
  workflow_dispatch:
    inputs:
      site_build:
        description: Run id of the Site CI build to deploy (empty for the newest that succeeded)
        type: string
      docs_build:
        description: Run id of the Docs CI build to deploy (empty for the newest that succeeded)
        type: string

permissions:
  contents: read

jobs:
  # NOTE(ado2gha): the lock covers this job rather than its stage
  Live:
    if: |-
      github.event_name != 'workflow_run'
      || github.event.workflow_run.conclusion == 'success'
        && github.event.workflow_run.head_repository.full_name == github.repository
        && github.event.workflow_run.event != 'pull_request'
    runs-on: ubuntu-latest
    environment: Live
    concurrency:
      group: lock-${{ github.workflow }}-Live
    timeout-minutes: 360
    permissions:
      actions: read
      contents: read
    steps:
      - name: Fetch the ado2gha helper
        uses: actions/checkout@v7
        with:
          path: .ado2gha
          sparse-checkout: .github/ado2gha
          persist-credentials: false

      - uses: ./.ado2gha/.github/ado2gha

      - name: Work out ARTIFACT_SITE_RUNID
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: echo "ARTIFACT_SITE_RUNID=$(gh run list --workflow "Site CI" --status success --limit 100 --json event,databaseId --jq 'map(select(.event != "pull_request"))[0].databaseId // "none"' || echo none)" >> "$GITHUB_ENV"

      - name: Download site
        env:
          PARAM_SITE_BUILD: ${{ inputs.site_build || github.event.workflow_run.id || env.ARTIFACT_SITE_RUNID }}
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh run download "$PARAM_SITE_BUILD" --dir "$RUNNER_TEMP/download"

      - name: Join the artifacts that were published in parts
        shell: bash
        run: |
          mkdir -p "$RUNNER_TEMP/download"
          cd "$RUNNER_TEMP/download"
          for part in *--[0-9]*/; do
            if [ -d "$part" ]; then mkdir -p -- "${part%%--[0-9]*}"; cp -R -- "$part." "${part%%--[0-9]*}"; rm -r -- "$part"; fi
          done

      - name: Keep the matching files
        shell: bash
        run: |
          ado2gha-tool prune --in "$RUNNER_TEMP/download" "drop/**"
          mkdir -p "site"
          cp -R "$RUNNER_TEMP/download/." "site"

      # TODO(ado2gha): artifact `feed` (PackageManagement `Widget.Core`) has no counterpart; fetch it into the folder `feed` here
      - name: 'Not converted: unsupported-feature'
        run: exit 1

      - uses: actions/checkout@v7
        with:
          repository: ${{ github.repository_owner }}/tools
          ref: stable
          token: ${{ secrets.TOOLS_TOKEN || github.token }}
          path: tools
          fetch-depth: 0
          persist-credentials: false

      - name: Work out ARTIFACT_SITE_RUNNAME
        env:
          GIVEN_1: ${{ inputs.site_build }}
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: echo "ARTIFACT_SITE_RUNNAME=$(if [ -n "${GIVEN_1}" ]; then gh run view "${GIVEN_1}" --json number --jq .number; else gh run list --workflow "Site CI" --status success --limit 100 --json event,number --jq 'map(select(.event != "pull_request"))[0].number // "none"' || echo none; fi)" >> "$GITHUB_ENV"

      # NOTE(ado2gha): `resources.pipeline.site.runName` is the other workflow's run number, not its Azure run name
      - name: Deploy
        env:
          ARTIFACT_SITE_RUNNAME: ${{ github.event.workflow_run.run_number || env.ARTIFACT_SITE_RUNNAME }}
        run: tools/deploy.sh "${{ github.workspace }}/site/drop" $ARTIFACT_SITE_RUNNAME Release-${{ github.run_number }}
