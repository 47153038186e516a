task: gitversion-install
about: Installs GitVersion as a .NET tool. GitTools' own actions each support only some of its versions.
inputs:
  spec: {type: known}
  prerelease: {type: bool, default: false}
  options: {}
steps:
  - run: |
      dotnet tool update GitVersion.Tool
      {%- if spec is open %} --version "${GITVERSION_SPEC/%.x/.*}"
      {%- elif spec %} --version {= (spec | replace(from='.x.x', to='.x') | replace(from='.x', to='.*') ~ ('-*' if prerelease and '.x' in spec else '')) | quote =}{% endif %} --global {= options =}
      {% if os == 'windows' %}cygpath -w{% else %}echo{% endif %} "$HOME/.dotnet/tools" >> "$GITHUB_PATH"
    env:
      GITVERSION_SPEC: '{% if spec is open %}{= spec =}{% endif %}'
