task: for-each-file
about: Runs a command with each matching file in place of `{}`; directly, if there is one plain name or none.
inputs:
  files: {type: glob}
  command: {}
  before: {}
  options: {}
  directory: {type: path}
steps:
  # A value that only the run knows may be a pattern, unless it has a file extension around it.
  - run: |
      {%- set elsewhere = directory and directory != '.' %}
      {%- if before %}{= before =}
      {% endif %}
      {%- if files is glob or ';' in files or (files is open and '.' not in files) -%}
      ado2gha-tool each
      {%- if elsewhere %} --in {= '.' | rooted | quote =}{% endif %}
      {%- if files is open and '.' not in files %} --folders{% endif %}
      {%- if options %} {= options =}{% endif %} {= files | lines | quote =} -- {= command =}
      {%- elif files -%}
      {= command | replace(from='{}', to=(files | rooted if elsewhere else files) | quote) =}
      {%- else -%}
      {= command | replace(from=' {}', to='') =}
      {%- endif %}
    working-directory: '{= directory =}'
