# Converted from azure-pipelines.yml by ado2gha.
name: azure-pipelines

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  pack:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    outputs:
      signtool-signature: ${{ steps.signTool.outputs.signature }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      # NOTE(ado2gha): `templates/sign.yml` stays inline: it has too little in common with the other uses
      - name: Set variables
        run: echo "BUILD_SOURCEVERSIONMESSAGE=$(git -C "${GITHUB_WORKSPACE}" log -1 --format=%B | head -n 1 | cut -c 1-200)" >> "$GITHUB_ENV"

      - name: Sign
        id: signApp
        shell: bash {0}
        env:
          KEY: ${{ secrets.APPKEY || vars.APPKEY }}
          MESSAGE: ${{ env.BUILD_SOURCEVERSIONMESSAGE }}
        run: |
          trace sign app.zip with "$KEY" for "$MESSAGE"
          echo "signature=app.zip.sig" >> "$GITHUB_OUTPUT"

      - name: Notify
        continue-on-error: true
        run: exit 1

      # NOTE(ado2gha): `templates/sign.yml` stays inline: it has too little in common with the other uses
      - name: Sign
        id: signTool
        shell: bash {0}
        env:
          KEY: ${{ secrets.TOOLKEY || vars.TOOLKEY }}
          MESSAGE: ${{ env.BUILD_SOURCEVERSIONMESSAGE }}
        run: |
          trace sign tool.zip with "$KEY" for "$MESSAGE"
          echo "signature=tool.zip.sig" >> "$GITHUB_OUTPUT"

      - name: Notify
        continue-on-error: true
        run: exit 1

      - run: trace same job ${{ steps.signApp.outputs.signature }}

  publish:
    needs: pack
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      SIGNATURE: ${{ needs.pack.outputs.signtool-signature }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - run: trace next job ${{ env.SIGNATURE }}
