task: PythonScript
aliases: [6392f95f-7e76-4a18-b3c7-7f078d2f7700]
versions: [0]
about: Runs a Python script.
inputs:
  scriptSource: {options: [filePath, inline], default: filePath}
  scriptPath: {type: path}
  script: {}
  arguments: {type: args}
  pythonInterpreter: {}
  workingDirectory: {type: path}
  failOnStderr: {type: bool, default: false}
todo: '{% if not (scriptPath if scriptSource == "filePath" else script) %}The task has no script to run, and fails in Azure too.{% endif %}'
variants:
  # bash would eat the backslashes of a path that a macro brings.
  - when: {scriptSource: filePath, os: windows}
    steps:
      - script: '{= (pythonInterpreter or "python") | quote_cmd =} {= scriptPath | rooted(from=workingDirectory) | quote_cmd =} {= arguments | args_cmd =}'
        shell: cmd
        working-directory: '{= workingDirectory =}'
        fail-on-stderr: '{= failOnStderr =}'
  - when: {scriptSource: filePath}
    steps:
      - script: '{= (pythonInterpreter or "python") | quote =} {= scriptPath | rooted(from=workingDirectory) | quote =} {= arguments | args =}'
        working-directory: '{= workingDirectory =}'
        fail-on-stderr: '{= failOnStderr =}'
  - steps:
      - script: '{= script =}'
        shell: python
        interpreter: '{= pythonInterpreter =}'
        arguments: '{= arguments | args =}'
        working-directory: '{= workingDirectory =}'
        fail-on-stderr: '{= failOnStderr =}'
