name: ado2gha check
description: Fails when the GitHub Actions workflows are behind the Azure pipelines that they were converted from.
branding:
  icon: git-merge
  color: blue

inputs:
  args:
    description: Paths and flags for `ado2gha check`, the same as for `convert`. Quote a word that holds spaces.
    default: ''

runs:
  using: composite
  steps:
    - name: Build ado2gha, unless it is installed
      shell: bash
      run: command -v ado2gha || cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/ado2gha"

    - name: Check for drift
      shell: bash
      env:
        ARGUMENTS: ${{ inputs.args }}
      run: |
        program=$(command -v ado2gha || echo "$RUNNER_TEMP/ado2gha/bin/ado2gha")
        # xargs splits the words and honours quotes, without running any of them.
        words=$(xargs printf '%s\n' <<< "$ARGUMENTS")
        args=()
        while IFS= read -r word; do
          if [ -n "$word" ]; then args+=("$word"); fi
        done <<< "$words"
        "$program" check "${args[@]}"
