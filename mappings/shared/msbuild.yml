task: msbuild
about: Runs MSBuild on each matching solution.
inputs:
  solution: {type: glob}
  program: {default: msbuild}
  arguments: {type: args}
  platform: {}
  configuration: {}
  clean: {type: bool}
  parallel: {type: bool}
  restore: {type: bool}
  log-verbosity: {}
steps:
  - include: for-each-file
    when: {restore: true}
    name: Restore NuGet packages
    with: {files: '{= solution =}', command: 'nuget restore {} -NonInteractive'}
  # MSBuild gives quotes a meaning of its own, as in -p:A="x;y", so such text reaches it whole, in a response file.
  - run: |
      {%- set whole = '"' in arguments and (';' in arguments or ',' in arguments) %}
      {%- set many = solution is glob or (solution is open and '.' not in solution) %}
      {%- set file = '{}' if many else solution | quote %}
      {%- set lowered = arguments | lower | replace(from='/t', to='-t') %}
      {%- set targeted = '-t:' in lowered or '-target:' in lowered %}
      {%- if whole %}printf '%s\n' "$MSBUILD_ARGUMENTS" > "$RUNNER_TEMP/msbuild.rsp"
      {% endif %}
      {%- for pass in ['clean', 'build'] %}
      {%- if (pass == 'clean' and clean) or (pass == 'build' and not (clean and targeted)) %}
      {%- if many %}ado2gha-tool each {= solution | lines | quote =} -- {% endif %}{= program | quote =} {= file =}
      {%- if pass == 'clean' %} -t:Clean{% endif %}
      {%- if whole %} "@$RUNNER_TEMP/msbuild.rsp"{% elif arguments %} {= arguments | args =}{% endif %}
      {%- if platform %} -p:Platform={= platform | quote =}{% endif %}
      {%- if configuration %} -p:Configuration={= configuration | quote =}{% endif %}
      {%- if parallel %} -m{% endif %}
      {%- if log_verbosity %} -flp:logfile={= file =}{% if pass == 'clean' %}-clean{% endif %}.log\;verbosity={= log_verbosity | quote =}{% endif %}
      {% endif %}
      {%- endfor %}
    env:
      MSBUILD_ARGUMENTS: |-
        {% if '"' in arguments and (';' in arguments or ',' in arguments) %}{= arguments =}{% endif %}
