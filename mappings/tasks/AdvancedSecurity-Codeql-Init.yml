task: AdvancedSecurity-Codeql-Init
versions: [1]
about: Starts a CodeQL analysis.
inputs:
  enableAutomaticCodeQLInstall: {ignored: The action installs CodeQL if it is missing.}
  cleanupOldAutomaticInstalls: {ignored: The action keeps CodeQL in the runner's tool cache.}
  languages: {}
  querysuite: {type: known, default: Select a query suite...}
  buildtype: {options: [Manual, None], default: Manual}
  ram: {}
  threads: {}
  codeqlpathstoignore: {type: known}
  codeqlpathstoinclude: {type: known}
  sourcesfolder: {type: path}
  loglevel: {ignored: It only changes how much is logged.}
  configfilepath: {type: path}
  codeqltoolsdirectory: {differs: The action uses its own copy of CodeQL.}
variants:
  - permissions: {security-events: write, actions: read}
    setup: Turn on code scanning for the repository with the advanced setup, not the default one. A private repository needs GitHub Code Security.
    note: >-
      {% if configfilepath and (codeqlpathstoignore or codeqlpathstoinclude) %}The action takes a configuration file or lists of paths, not both: move the lists into the file.{% endif %}
    steps:
      - uses: github/codeql-action/init
        with:
          languages: '{= languages =}'
          build-mode: '{% if buildtype == "None" %}none{% endif %}'
          queries: '{% if querysuite not in ["Select a query suite...", "code-scanning"] %}{= querysuite =}{% endif %}'
          ram: '{= ram =}'
          threads: '{= threads =}'
          source-root: '{= sourcesfolder | action_path =}'
          config-file: '{= configfilepath | action_path =}'
          config: |
            {% for list in [['paths', codeqlpathstoinclude], ['paths-ignore', codeqlpathstoignore]] %}
            {% if list[1] and not configfilepath %}
            {= list[0] =}:
            {% for path in list[1] | replace(from=',', to='\n') | lines %}
              - '{= path | replace(from="'", to="''") =}'
            {% endfor %}
            {% endif %}
            {% endfor %}
