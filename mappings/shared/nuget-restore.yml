task: nuget-restore
about: Runs a restore command for each file, with the sources that the step chose and their credentials.
inputs:
  files: {type: glob}
  command: {}
  config-option: {}
  sources: {options: [select, config]}
  feed: {}
  nuget-org: {type: bool}
  config: {type: path}
  connection: {}
variants:
  - when: {sources: select, feed: ''}
    steps: &plain
      - include: for-each-file
        with: {files: '{= files =}', command: '{= command =}'}
  - when: {sources: config, config: ['', '.']}
    steps: *plain
  - steps:
      - include: feed-command
        with:
          connection: "{% if sources == 'config' %}{= connection =}{% endif %}"
          code: |
            config=$(ado2gha-tool feeds nuget
            {%- if sources == 'config' %} --from {= config | quote =}
            {%- else %} --feed {= feed | quote =}{% if nuget_org %} --nuget-org{% endif %}{% endif %})
            trap 'rm -f "$config"' EXIT
          files: '{= files =}'
          command: '{= command =} {= config_option =} "$config"'
