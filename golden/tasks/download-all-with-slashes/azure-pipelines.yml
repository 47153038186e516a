# Converted from azure-pipelines.yml by ado2gha.
name: azure-pipelines

on:
  push:
    branches: [main]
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

      - run: mkdir out && touch out/a.txt

      # NOTE(ado2gha): an artifact's name cannot hold a slash, so it has `__` for each; downloads in this workflow restore the folders
      - name: Check that the artifact's path exists
        run: test -e "out"

      - uses: actions/upload-artifact@v7
        with:
          name: drop__web
          path: out
          include-hidden-files: true

      - name: Check that the artifact's path exists
        run: test -e "out"

      - uses: actions/upload-artifact@v7
        with:
          name: logs
          path: out
          include-hidden-files: true

  known:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - uses: actions/download-artifact@v8
        with:
          name: drop__web
          path: got/drop/web

      - uses: actions/download-artifact@v8
        with:
          name: logs
          path: got/logs

      - run: trace $(find got -type f | sort)

  more:
    needs: known
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - run: mkdir out && touch out/b.txt

      - name: Check that the artifact's path exists
        run: test -e "out"

      - uses: actions/upload-artifact@v7
        with:
          name: drop__${{ secrets.PART || vars.PART || '$(part)' }}
          path: out
          include-hidden-files: true

  open:
    needs: more
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - uses: actions/download-artifact@v8
        with:
          path: got

      - name: Restore the folders in the artifacts' names
        shell: bash
        run: |
          mkdir -p "got"
          cd "got"
          for name in *__*/; do
            if [ -d "$name" ]; then mkdir -p -- "${name//__//}"; cp -R -- "$name." "${name//__//}"; rm -r -- "$name"; fi
          done

      - run: trace $(find got -type f | sort)
