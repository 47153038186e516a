task: AdvancedSecurity-Publish
versions: [1]
about: Uploads SARIF files to code scanning.
inputs:
  SarifsInputDirectory: {type: path}
  EnableRecursiveScanning: {ignored: The action always looks in subfolders.}
  Category: {}
  WaitForProcessing: {ignored: The action always waits.}
  WaitForProcessingInterval: {ignored: The action has its own interval.}
  WaitForProcessingTimeout: {ignored: The action has its own limit.}
variants:
  - permissions: {security-events: write, actions: read}
    setup: Turn on code scanning for the repository. A private repository needs GitHub Code Security.
    note: '{% if not SarifsInputDirectory %}The step names no folder, so the SARIF files are looked for in the temporary folder.{% endif %}'
    todo: '{% if SarifsInputDirectory is glob %}The action takes one folder: add a step for each.{% endif %}'
    steps:
      - uses: github/codeql-action/upload-sarif
        with:
          sarif_file: '{% if SarifsInputDirectory %}{= SarifsInputDirectory | action_path =}{% else %}${{ runner.temp }}{% endif %}'
          category: '{= Category =}'
